/** Where each card lies. A side is a place at the table, counted clockwise from the bottom. */
import type { Card } from "../../connection/protocol";
import { CARD_RATIO, type Geometry, type Point } from "./geometry";

export interface Pose extends Point {
  width: number;
  /** In degrees. */
  angle: number;
  opacity?: number;
}

const RADIANS = Math.PI / 180;

const pointAt = (points: Point[], side: number): Point => points[side] ?? { x: 0, y: 0 };

/** The cards of the bottom seat's hand, in rows of these lengths from the top one down. */
export function handPoses(table: Geometry, rows: number[]): Pose[] {
  const { handCard: width, unit, isNarrow } = table;
  const room = table.width - (table.isTiny ? 12 : table.width < 580 ? 20 : 44 * unit) - width;
  const radius = isNarrow ? 2600 : 2900 * unit;
  return rows.flatMap((length, row) => {
    const step = Math.min(room / Math.max(length - 1, 1), width * (isNarrow ? 0.72 : 0.54));
    const drop = isNarrow ? (rows.length === 1 ? 0.1 : row * 0.95) * width : 0;
    return Array.from({ length }, (_, index) => {
      const across = (index - (length - 1) / 2) * step;
      return {
        x: table.centre.x + across,
        y: table.handTop + (width * CARD_RATIO) / 2 + drop + across ** 2 / (2 * radius),
        width,
        angle: across / radius / RADIANS,
      };
    });
  });
}

/** An opponent's face-down card, fanned in from the table's edge. */
export function backPose(table: Geometry, side: number, index: number, count: number): Pose {
  const { unit, isNarrow } = table;
  const width = isNarrow ? 40 : 56 * unit;
  const radius = width * (side === 2 ? 6.5 : 4.2);
  const angle = side * 90 + (index - (count - 1) / 2) * (side === 2 ? (isNarrow ? 1.5 : 2.4) : 2.7);
  const inset = isNarrow ? (side === 2 ? 20 : -2) : (side === 2 ? 17 : 14) * unit;
  const edge = pointAt(table.fans, side);
  const towards = (degrees: number, distance: number) => ({
    x: Math.sin(degrees * RADIANS) * distance,
    y: -Math.cos(degrees * RADIANS) * distance,
  });
  const pivot = towards(side * 90, inset - radius);
  const arm = towards(angle, radius);
  return { x: edge.x + pivot.x + arm.x, y: edge.y + pivot.y + arm.y, width, angle };
}

/** How much of a face-up card is left in sight, in card widths. */
const VISIBLE = {
  index: 0.32,
  most: 0.5,
  forBadge: 0.44,
  row: 0.68,
  taggedRow: 0.8,
  badgedRow: 0.98,
};

function inRows<T>(items: T[], count: number): T[][] {
  const each = Math.ceil(items.length / count);
  const rows = Array.from({ length: count }, (_, row) => items.slice(row * each, (row + 1) * each));
  return rows.filter((row) => row.length > 0);
}

/** The distance from a row's first card to its last. Each shows `index`; a badge adds `extra`. */
const rowWidth = (row: boolean[], index: number, extra: number): number =>
  row.slice(0, -1).reduce((sum, isBadged) => sum + index + (isBadged ? extra : 0), 0);

/** An opponent's face-up cards, in as few rows as keep every index and badge in sight. */
export function faceUpPoses(
  table: Geometry,
  side: number,
  hasBadge: boolean[],
  showsPoints = false,
): Pose[] {
  const { openCard: width, isNarrow } = table;
  const room = (table.openWidths[side] ?? 0) / width - 1;
  const mostRows = side === 2 ? 1 : isNarrow ? 2 : 3;
  const fits = (row: boolean[]) => rowWidth(row, VISIBLE.index, VISIBLE.forBadge) <= room;
  const count = [1, 2].find((count) => inRows(hasBadge, count).every(fits)) ?? 3;
  const rows = inRows(hasBadge, Math.min(count, mostRows));

  // Indices come first, then badges, and what room is left spreads the cards.
  const share = (most: number, of: (row: boolean[]) => number) => Math.min(most, ...rows.map(of));
  const spare = (row: boolean[]) => Math.max(room - rowWidth(row, VISIBLE.index, 0), 0.001);
  const extra = share(VISIBLE.forBadge, (row) => spare(row) / rowWidth(row, 0, 1));
  const index = share(
    VISIBLE.most,
    (row) => (room - rowWidth(row, 0, extra)) / rowWidth(row, 1, 0),
  );

  const { x, y } = pointAt(table.fans, side);
  const plainRow = showsPoints ? VISIBLE.taggedRow : VISIBLE.row;
  const drop = width * (hasBadge.includes(true) ? VISIBLE.badgedRow : plainRow);
  const top = rows.length > 1 ? y - (isNarrow ? drop : width * VISIBLE.row) / 2 : y;
  return rows.flatMap((row, down) =>
    row.map((_, nth) => ({
      x:
        x +
        (rowWidth(row.slice(0, nth + 1), index, extra) - rowWidth(row, index, extra) / 2) * width,
      y: top + down * drop,
      width,
      angle: 0,
    })),
  );
}

/** How much of a card's width the next one leaves in sight. A row's last card is all in sight. */
export function visibleShare(pose: Pose, next: Pose | undefined): number {
  return next && next.x > pose.x ? Math.min((next.x - pose.x) / pose.width, 1) : 1;
}

/** A card in the trick. It lies a little askew, at an angle that depends only on the card. */
export function trickPose(table: Geometry, side: number, card?: Card): Pose {
  const angle = card ? ((card.charCodeAt(0) * 5 + card.charCodeAt(1) * 3) % 7) - 3 : 0;
  return { ...pointAt(table.trickSpots, side), width: table.trickCard, angle };
}

export function passPose(table: Geometry, slot: number): Pose {
  const { passCard: width, passY: y } = table;
  return { x: table.centre.x + (slot - 1) * width * 1.12, y, width, angle: 0 };
}

/** One of the `count` cards that a seat lays down to claim, in a row across the middle. */
export function claimPose(table: Geometry, index: number, count: number): Pose {
  const { centre, trickCard: width } = table;
  const room = table.width * (table.isRoomy ? 0.42 : 0.9) - width;
  const step = Math.min(room / Math.max(count - 1, 1), width * 0.6);
  return { x: centre.x + (index - (count - 1) / 2) * step, y: centre.y, width, angle: 0 };
}

/** An invisible pose at a seat. Passed cards go there, and received ones start there. */
export function seatPose(table: Geometry, side: number): Pose {
  return { ...pointAt(table.plates, side), width: table.trickCard * 0.45, angle: 0, opacity: 0 };
}

/** An invisible pose on a seat's pile of tricks, which lies at the end of its plate. */
export function pilePose(table: Geometry, side: number): Pose {
  const pose = seatPose(table, side);
  const x = pose.x + ((table.plates[side]?.width ?? 0) - table.plateHeight) / 2;
  return { ...pose, x, width: table.plateHeight * 0.6 };
}

export function deckPose(table: Geometry): Pose {
  return { ...table.centre, width: table.trickCard, angle: 0, opacity: 0 };
}

/** Every card is laid out 100 wide and scaled, so that moving one needs no layout. */
export function poseStyle({ x, y, width, angle, opacity = 1 }: Pose) {
  const place = `translate(${x.toFixed(1)}px,${y.toFixed(1)}px)`;
  return { transform: `${place} rotate(${angle.toFixed(2)}deg) scale(${width / 100})`, opacity };
}

/** Where the nth star or piece of confetti goes. It looks random, but is the same every time. */
export function scatter(index: number): { left: string; top: string } {
  return { left: `${(index * 61.8) % 100}%`, top: `${(index * index * 7.3 + index * 23) % 100}%` };
}
