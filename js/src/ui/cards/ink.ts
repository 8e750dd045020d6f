/** A card's indices and pips as one path. A browser draws a table of these much faster. */
import svgpath from "svgpath";
import type { Card } from "../../connection/protocol";
import RANK_OUTLINES from "./art/ranks.json";
import { rankOf, type Suit, suitOf } from "./card";
import { PIP_SHAPES, PIP_SPOTS } from "./pips";

const moveShape = (shape: string, x: number, y: number, scale: number): string =>
  svgpath(shape).scale(scale).translate(x, y).round(2).toString();

/** Pips in the lower half are upside down. */
const pip = (suit: Suit, x: number, y: number, size: number): string =>
  moveShape(PIP_SHAPES[suit], x, y, (y > 0 ? -size : size) / 100);

const cache = new Map<Card, string>();

function draw(card: Card): string {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const outline = RANK_OUTLINES[rank as keyof typeof RANK_OUTLINES];
  const spots = PIP_SPOTS[rank] ?? [];
  const size = spots.length > 6 ? 15.5 : spots.length > 3 ? 18 : 23;
  return [
    ...[1, -1].flatMap((end) => [
      moveShape(outline, -34 * end, -42 * end, 0.104 * end),
      pip(suit, -34 * end, -28 * end, 19),
    ]),
    rank === "A" ? pip(suit, 0, 0, suit === "S" ? 52 : 42) : "",
    ...spots.map(([column, row]) => pip(suit, column * 10.6, row * 44, size)),
  ].join("");
}

export function inkOf(card: Card): string {
  const ink = cache.get(card) ?? draw(card);
  cache.set(card, ink);
  return ink;
}
