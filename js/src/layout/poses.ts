/** Where each card lies. A side is a place at the table, counted clockwise from the bottom. */
import type { Card } from "../protocol";
import { CARD_RATIO, type Geometry, type Point } from "./geometry";

export interface Pose extends Point {
  width: number;
  /** In degrees. */
  angle: number;
  opacity?: number;
}

/** The narrowest strip of a card that a finger can be asked to hit. */
const FINGER = 38;
const RADIANS = Math.PI / 180;

const at = (points: Point[], side: number): Point => points[side] ?? { x: 0, y: 0 };

/** A card's row, and its distance in cards from that row's middle. */
function seatInRows(index: number, count: number, rows: number) {
  const perRow = Math.ceil(count / rows);
  const row = Math.floor(index / perRow);
  const length = Math.min(perRow, count - row * perRow);
  return { row, perRow, offset: (index % perRow) - (length - 1) / 2 };
}

function spacing(room: number, card: number, count: number, widest: number): number {
  return Math.min((room - card) / Math.max(count - 1, 1), card * widest);
}

export function handPose(table: Geometry, index: number, count: number, lift: number): Pose {
  const { handCard: width, unit, isNarrow } = table;
  const room = table.width - (isNarrow || table.width < 580 ? 20 : 44 * unit);
  const rows = isNarrow && spacing(room, width, count, 1) < FINGER ? 2 : 1;
  const { row, perRow, offset } = seatInRows(index, count, rows);
  const across = offset * spacing(room, width, perRow, isNarrow ? 0.72 : 0.54);
  const radius = isNarrow ? 2600 : 2900 * unit;
  const drop = isNarrow ? (rows === 1 ? 0.5 : row * 0.95) * width : 0;
  return {
    x: table.centre.x + across,
    y: table.handTop + (width * CARD_RATIO) / 2 + drop + across ** 2 / (2 * radius) - lift * unit,
    width,
    angle: across / radius / RADIANS,
  };
}

/** An opponent's face-down card, fanned in from the table's edge. */
export function backPose(table: Geometry, side: number, index: number, count: number): Pose {
  const { unit, isNarrow } = table;
  const width = isNarrow ? 40 : 56 * unit;
  const radius = width * (side === 2 ? 6.5 : 4.2);
  const angle = side * 90 + (index - (count - 1) / 2) * (side === 2 ? (isNarrow ? 1.5 : 2.4) : 2.7);
  const inset = isNarrow ? (side === 2 ? 20 : -2) : (side === 2 ? 17 : 14) * unit;
  const edge = at(table.fans, side);
  const towards = (degrees: number, distance: number) => ({
    x: Math.sin(degrees * RADIANS) * distance,
    y: -Math.cos(degrees * RADIANS) * distance,
  });
  const pivot = towards(side * 90, inset - radius);
  const arm = towards(angle, radius);
  return { x: edge.x + pivot.x + arm.x, y: edge.y + pivot.y + arm.y, width, angle };
}

/** An opponent's face-up card, in as few rows as keep every index in sight. */
export function openPose(table: Geometry, side: number, index: number, count: number): Pose {
  const width = table.openCard;
  const room = table.openWidths[side] ?? 0;
  const rows = Math.ceil(count / (1 + Math.floor((room - width) / (width * 0.32))));
  const { row, perRow, offset } = seatInRows(index, count, rows);
  const { x, y } = at(table.fans, side);
  return {
    x: x + offset * spacing(room, width, perRow, 0.5),
    y: y + (row - (rows - 1) / 2) * width * 0.68,
    width,
    angle: 0,
  };
}

/** Thrown a little askew, the same way each time. */
export function trickPose(table: Geometry, side: number, card?: Card): Pose {
  const angle = card ? ((card.charCodeAt(0) * 5 + card.charCodeAt(1) * 3) % 7) - 3 : 0;
  return { ...at(table.trickSpots, side), width: table.trickCard, angle };
}

export function passPose(table: Geometry, slot: number): Pose {
  const width = table.trickCard * (table.isRoomy ? 1.15 : 1);
  const { x, y } = table.centre;
  const above = table.isRoomy ? 18 * table.unit : 0;
  return { x: x + (slot - 1) * width * 1.12, y: y - above, width, angle: 0 };
}

/** Out of sight at a seat: where tricks and passed cards go, and where received ones come from. */
export function seatPose(table: Geometry, side: number): Pose {
  return { ...at(table.plates, side), width: table.trickCard * 0.45, angle: 0, opacity: 0 };
}

export function deckPose(table: Geometry): Pose {
  return { ...table.centre, width: table.trickCard, angle: 0, opacity: 0 };
}

/** Every card is laid out 100 wide and scaled, so that moving one needs no layout. */
export function poseStyle({ x, y, width, angle, opacity = 1 }: Pose) {
  const place = `translate(${x.toFixed(1)}px,${y.toFixed(1)}px)`;
  return { transform: `${place} rotate(${angle.toFixed(2)}deg) scale(${width / 100})`, opacity };
}
