import type { ComponentChildren } from "preact";
import { CardMark } from "../cards/Face";
import { nameOf, sideOf } from "../common/seats";
import { classes, countOf, formatNumber, formatSigned } from "../common/words";
import { useBoard } from "./context";
import { Portrait } from "./Portrait";
import type { SeatScene } from "./scene";

/** Extra content for a seat's name plate, from the component that uses the Board. */
export interface PlateDetails {
  /** What else a screen reader is told. */
  facts?: (string | false)[];
  title?: string;
  hidesScore?: boolean;
  children?: ComponentChildren;
}

/** A seat's portrait, name, level and score. It turns gold and grows a pointer on its turn. */
export function Plate({ seat, points, score, toAct, ...more }: SeatScene & PlateDetails) {
  const { position, scene, geometry } = useBoard();
  const side = sideOf(position, seat);
  const { x = 0, y = 0, width } = geometry.plates[side] ?? {};
  const name = nameOf(position, seat);
  const { player, player_label = "" } = position.seats[seat] ?? {};
  // The label of a search goes on to give its effort, after a comma.
  const [label] = player === "human" || player === "guest" ? [] : player_label.split(", ");
  const level = label !== name && label;
  const gain = scene.won?.winner === seat ? scene.won.points : null;
  const took = (card: string) => `took ${position.game.marked[card]}`;
  const facts = [
    name,
    level,
    `${countOf(points, "point")} this deal`,
    !more.hidesScore && `score ${formatNumber(score)}`,
    ...more.marks.map(took),
    ...(more.facts ?? []),
    toAct && "to move",
  ];
  const description = facts.filter(Boolean).join(", ");
  return (
    <div
      class={classes(`plate side-${side}`, toAct && "to-act", gain !== null && "taking")}
      style={{ left: `${x}px`, top: `${y}px`, width: `${width}px` }}
      role="img"
      aria-label={description}
      title={more.title ?? description}
    >
      {player && <Portrait player={player} />}
      <span class="plate-text">
        <bdi class="plate-name">{name}</bdi>
        {level && <bdi class="plate-level">{level}</bdi>}
        {!more.hidesScore && (
          <span class="plate-score">
            Score <b>{formatNumber(score)}</b>
          </span>
        )}
      </span>
      <span class="plate-marks">
        {more.marks.map((card) => (
          <CardMark key={card} card={card} label={took(card)} />
        ))}
      </span>
      {more.children}
      {gain ? <span class="gain">{formatSigned(gain)}</span> : null}
    </div>
  );
}
