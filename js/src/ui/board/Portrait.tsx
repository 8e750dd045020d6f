/** A small round picture for each kind of player, drawn on a grid of 48. */
import { useMemo } from "preact/hooks";

/** A path in a colour. With a width it is a line, and without one it is filled. */
type Shape = [colour: string, path: string, width?: number];

const INK = "#2a1c17";
const WHITE = "#fffaf0";
const RED = "#d0303c";
const GOLD = "#f2c661";
const STEEL = "#dde5ec";
const DARK_STEEL = "#55657a";

const disc = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const SHOULDERS = "M5 50c0-9 8-12 19-12s19 3 19 12Z";
const EYES: Shape = [INK, disc(19.5, 25, 1.5) + disc(28.5, 25, 1.5)];
const SMILE: Shape = [INK, "M20.5 30.5q3.5 3 7 0", 1.4];

const person = (skin: string, clothes: string): Shape[] => [
  [clothes, SHOULDERS],
  [skin, "M20 33h8v6q-4 4-8 0Z"],
  ["#0002", "M20 33h8v4q-4 2-8 0Z"],
  [skin, disc(13.5, 26, 2.2) + disc(34.5, 26, 2.2)],
  [skin, "M13.5 22c0-14 21-14 21 0v3c0 15-21 15-21 0Z"],
];

const scholar = (clothes: string): Shape[] => [
  ["#cfd3dc", disc(24, 8, 5)],
  ...person("#8f5a3c", clothes),
  ["#eef0f5", "M12.5 25C9 5 39 5 35.5 25 34 20 28 19 24 15c-4 4-10 5-11.5 10Z"],
  ["#fff5", disc(19, 25.5, 3.8) + disc(29, 25.5, 3.8)],
  [GOLD, `${disc(19, 25.5, 3.8)}${disc(29, 25.5, 3.8)}M23 25h2`, 1.2],
  [INK, disc(19.3, 25.5, 1.4) + disc(28.7, 25.5, 1.4)],
  [INK, "M21 32q3.5 1.8 6.5-.5", 1.4],
  [WHITE, disc(18, 40.5, 1.3) + disc(21.5, 43, 1.3) + disc(26.5, 43, 1.3) + disc(30, 40.5, 1.3)],
];

const ROBOT_BODY: Shape[] = [
  [DARK_STEEL, "M20 34h8v8h-8ZM8 22h32v8H8Z"],
  ["#9fb0c2", "M9 50c0-8 5-10 15-10s15 2 15 10Z"],
];
const ROBOT: Shape[] = [
  ...ROBOT_BODY,
  [STEEL, "M17 16h14q6 0 6 6v9q0 6-6 6H17q-6 0-6-6v-9q0-6 6-6Z"],
  ["#1b2636", "M18.5 20h11a4.5 4.5 0 0 1 0 9h-11a4.5 4.5 0 0 1 0-9Z"],
  ["#6fe3ff", disc(19, 24.5, 2) + disc(29, 24.5, 2)],
  [DARK_STEEL, "M20.5 32.5q3.5 1.6 7 0", 1.4],
];
const SILHOUETTE: Shape[] = [[WHITE, `${disc(24, 19, 8.5)}M7 48c0-12 7-17 17-17s17 5 17 17Z`]];

/** Each player's background, and the shapes on it from back to front. */
const PORTRAITS = {
  // A jester.
  random: [
    "#f3d27a",
    ...person("#f6cfae", "#6b3fa0"),
    [WHITE, "M13 39l6-2 5 3 5-3 6 2-3 5-4-2-4 4-4-4-4 2Z"],
    [RED, "M18 18C17 11 20 6 24 4c4 2 7 7 6 14Z"],
    ["#6b3fa0", "M13 21c0-5-3-6-6-3 0-10 15-11 17 0 2-11 17-10 17 0-3-3-6-2-6 3q-11-4-22 0Z"],
    [RED, disc(7, 20, 2.3) + disc(41, 20, 2.3)],
    [INK, disc(19.5, 25, 1.6)],
    [INK, "M26.5 25.5q2-2.2 4 0", 1.4],
    ["#8c1d28", "M19 29.5h10c-1 6-9 6-10 0Z"],
  ],
  // A child in a cap.
  beginner: [
    "#9fd8ef",
    ...person("#f3c29b", "#f08a3c"),
    ["#b5561f", "M12.5 25V17h23v8l-3-5h-17Z"],
    ["#2f9e5b", "M12.5 19c0-15 23-15 23 0Z"],
    ["#1d7240", "M12 17h27q4 1 3 3.5H12Z"],
    [WHITE, disc(24, 12.8, 2.2)],
    ["#ee8f7e", disc(17, 29, 2) + disc(31, 29, 2)],
    EYES,
    SMILE,
  ],
  // A gentleman in a bowler hat.
  classic: [
    "#e9c9a0",
    ...person("#e6ac84", "#3a4660"),
    [WHITE, "M18 38.5l6 2 6-2L27 48h-6Z"],
    [RED, "M18.5 39.5l11 5.5v-5.5l-11 5.5Z"],
    ["#30303a", "M14 18C13 2 35 2 34 18Z"],
    [RED, "M14 15h20v3H14Z"],
    ["#30303a", "M10 18q14 3 28 0", 2.8],
    EYES,
    ["#5b3a26", "M24 29c-4-3-6 3-9.5 0 1 5 7.5 5 9.5 2.5 2 2.5 8.5 2.5 9.5-2.5-3.5 3-5.5-3-9.5 0Z"],
  ],
  // An athlete in a headband.
  strong: [
    "#f0937c",
    ["#241a20", "M28 10c9-7 16 3 12 13-1 4 0 7 2 9-8 0-9-8-8-14Z"],
    ...person("#d29a6a", "#17566e"),
    ["#241a20", "M12.5 25C9 4 39 4 35.5 25l-2-7h-19Z"],
    [WHITE, "M13.3 19.3q10.7-5 21.4 0", 3.2],
    [INK, "M17 22l4.5 1.2M31 22l-4.5 1.2M21 31.5q4 1.5 7-1.5", 1.4],
    [INK, disc(19.5, 26, 1.5) + disc(28.5, 26, 1.5)],
  ],
  expert: ["#8f7ad0", ...scholar("#2c2150")],
  sound: ["#58b0ad", ...scholar("#16454c")],
  // A robot with a die for a head.
  montecarlo: [
    "#c9454f",
    ...ROBOT_BODY,
    [WHITE, "M17 10h14q6 0 6 6v15q0 6-6 6H17q-6 0-6-6V16q0-6 6-6Z"],
    [INK, [17.5, 30.5].map((x) => disc(x, 17, 2.5) + disc(x, 30, 2.5)).join("")],
    [RED, disc(24, 23.5, 2.5)],
  ],
  // A robot whose aerial branches.
  treesearch: [
    "#2f7d5a",
    [GOLD, "M24 17v-3l-8-5m8 5 8-5m-8 5V6", 1.6],
    [GOLD, disc(16, 9, 2.3) + disc(24, 5.5, 2.3) + disc(32, 9, 2.3)],
    ...ROBOT,
  ],
  // An eye in a crystal ball.
  clairvoyant: [
    "#33276b",
    [GOLD, "M16 34h16l4 9H12Z"],
    ["#a9c8ff", disc(24, 22, 14.5)],
    [WHITE, "M14 23q10-11 20 0-10 10-20 0Z"],
    ["#5a3fc0", disc(24, 22.7, 4.6)],
    [INK, disc(24, 22.7, 2.1)],
    [WHITE, "M15 15q3-4 8-4.5", 1.6],
  ],
  custom: ["#4f7fc4", [STEEL, "M24 17v-7", 1.6], ["#ff8a7a", disc(24, 9, 2.8)], ...ROBOT],
  human: ["#b9853a", ...SILHOUETTE],
  guest: ["#3f8fa6", ...SILHOUETTE],
} satisfies Record<string, [string, ...Shape[]]>;

function drawing(player: string) {
  const [background, ...shapes] = PORTRAITS[player as keyof typeof PORTRAITS] ?? PORTRAITS.custom;
  return (
    <svg class="portrait" viewBox="0 0 48 48" style={{ background }} aria-hidden="true">
      {shapes.map(([colour, d, width]) => (
        <path d={d} {...(width ? { stroke: colour, "stroke-width": width } : { fill: colour })} />
      ))}
    </svg>
  );
}

/** `player` is a built-in's name, "human" or "guest". Any other player is drawn as a robot. */
export function Portrait({ player }: { player: string }) {
  return useMemo(() => drawing(player), [player]);
}
