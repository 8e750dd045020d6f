import type { Card } from "../../connection/protocol";

export type Suit = "C" | "D" | "S" | "H";

export const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
/** In display order, so that colours alternate. */
export const SUIT_NAMES: Record<Suit, string> = {
  C: "clubs",
  D: "diamonds",
  S: "spades",
  H: "hearts",
};
export const SUITS = Object.keys(SUIT_NAMES) as Suit[];
export const SUIT_SIGNS = "♣♦♠♥";

export const rankOf = (card: Card): string => card.charAt(0);
export const suitOf = (card: Card): Suit => card.charAt(1) as Suit;

export const suitName = (card: Card): string => SUIT_NAMES[suitOf(card)];

export function cardName(card: Card): string {
  return `${RANK_NAMES[rankIndex(card)]} of ${suitName(card)}`;
}

/** The card as a sentence writes it: "10♥". */
export function cardText(card: Card): string {
  return rankOf(card).replace("T", "10") + SUIT_SIGNS[SUITS.indexOf(suitOf(card))];
}

export const moveText = (cards: Card[]): string => cards.map(cardText).join(" ");

export const rankIndex = (card: Card): number => RANKS.indexOf(rankOf(card));
