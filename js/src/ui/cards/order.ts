/** The order in which a hand is laid out, and its rows on a phone. */
import type { Card, Snapshot } from "../../connection/protocol";
import { rankIndex, SUITS, suitOf } from "./card";

export type HandOrder = Snapshot["hand_order"];

/** In a hand by rank, the cards up to this one's rank go in the top row. */
const MIDDLE_CARD: Card = "8C";

/** The suits from left to right. Of three, the odd colour goes in the middle. */
function suitOrder(cards: Card[]): string {
  const held = SUITS.filter((suit) => cards.some((card) => suitOf(card) === suit)).join("");
  return { CDH: "DCH", CSH: "CHS" }[held] ?? SUITS.join("");
}

export function inDisplayOrder(cards: Card[], order: HandOrder = "suit"): Card[] {
  const suits = order === "rank" ? SUITS.join("") : suitOrder(cards);
  const bySuit = (a: Card, b: Card) => suits.indexOf(suitOf(a)) - suits.indexOf(suitOf(b));
  const byRank = (a: Card, b: Card) => rankIndex(a) - rankIndex(b);
  return cards.toSorted((a, b) => {
    if (order === "rank") return byRank(a, b) || bySuit(a, b);
    return bySuit(a, b) || (order === "suit" ? byRank(a, b) : byRank(b, a));
  });
}

/** A hand in one row or two. A card's row depends on the card alone, so none ever changes row. */
export function inHandRows(cards: Card[], rows: 1 | 2, order: HandOrder = "suit"): Card[][] {
  const isOnTop = (card: Card) =>
    order === "rank" ? rankIndex(card) <= rankIndex(MIDDLE_CARD) : "CD".includes(suitOf(card));
  const parts = rows === 1 ? [cards] : [cards.filter(isOnTop), cards.filter((c) => !isOnTop(c))];
  return parts.map((part) => inDisplayOrder(part, order));
}
