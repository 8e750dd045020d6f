/** Reads what Python has said of the cards' worth. */
import type { Card, ShownGame } from "../../connection/protocol";
import { countOf, joinWithAnd } from "../common/words";
import { suitName } from "./card";

/** The points that a card's face shows. In the standard game, none does. */
export const shownPoints = (game: ShownGame, card: Card): number =>
  (game.title && game.points[card]) || 0;

/** The same for a screen reader; empty if the face shows none. */
export const spokenPoints = (game: ShownGame, card: Card): string =>
  shownPoints(game, card) ? countOf(shownPoints(game, card), "point") : "";

export const bigCardsIn = (game: ShownGame, cards: Card[]): Card[] =>
  game.big_cards.filter((card) => cards.includes(card));

/** Names marked cards, as in "the queen and the king of spades". */
export function markedNames(game: ShownGame, cards: Card[]): string {
  const names = cards.map((card, index) => {
    const next = cards[index + 1];
    return game.marked[card]?.replace(next ? ` of ${suitName(next)}` : "", "") ?? "";
  });
  return joinWithAnd(names);
}
