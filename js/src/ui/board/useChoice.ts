import { useState } from "preact/hooks";
import type { Card } from "../../connection/protocol";
import { isYou, nameOf } from "../common/seats";
import type { Scene, ShownPosition } from "./scene";

const PASS_SIZE = 3;

export interface Moves {
  onPlay?: (card: Card) => void;
  onPass?: (cards: Card[]) => void;
  /** A move that has been given, but is not part of the position. It lies in the middle. */
  answer?: Card[];
  /** Takes the place of `onPlay` and `onPass`, for a move that can be changed once it is given. */
  ballot?: { vote: Card[]; onVote: (cards: Card[]) => void };
}

export interface Choice {
  /** Whether a card can be chosen now. */
  isOpen: boolean;
  /** Whether a card can be picked up now: also while a trick that you have won is swept up. */
  canDrag: boolean;
  /** The cards of the hand that lie in the middle, left to right. An empty pass slot is null. */
  slots: (Card | null)[];
  /** Why the card last tapped cannot be chosen. */
  refusal: { card: Card; text: string } | null;
  tap: (card: Card) => void;
  /** Whether `pass` would pass the hint's cards: it has three, and no other card is chosen. */
  passesHint: boolean;
  pass: () => void;
}

/** State that is forgotten as soon as `scope` changes. */
function useScoped<T>(scope: string, initial: T): [T, (value: T) => void] {
  const [kept, keep] = useState({ scope, value: initial });
  return [kept.scope === scope ? kept.value : initial, (value) => keep({ scope, value })];
}

/** Turns taps on the hand into a play, a pass, or the reason that a card is refused. */
export function useChoice(scene: Scene<ShownPosition>, moves: Moves): Choice {
  const { onPlay, onPass, answer, ballot } = moves;
  const { snapshot: position, yourTurn, isPassing } = scene;
  const { line, seat, revision, hint } = position;
  // Whoever has won the trick on the felt need not wait for it to be swept up.
  const mayLead = position.your_turn && scene.isLastShown && !!scene.won;
  const empty = Array<Card | null>(PASS_SIZE).fill(null);
  const vote = ballot?.vote ?? [];
  const scope = `${line} ${seat} ${scene.deal.number} ${vote.toSorted()}`;
  const [slots, setSlots] = useScoped(scope, vote.length > 0 ? vote : empty);
  const moment = `${line} ${revision} ${yourTurn} ${hint?.cards}`;
  const [refusal, setRefusal] = useScoped<Choice["refusal"]>(moment, null);

  function tap(card: Card): void {
    const refuse = (text: string) => setRefusal({ card, text });
    setRefusal(null);
    if (answer || (!yourTurn && !mayLead && scene.won)) return;
    if (!yourTurn && !mayLead) {
      if (position.phase === "over") refuse("The match is over.");
      else if (isYou(position)) refuse("It is not your turn yet.");
      else refuse(`${nameOf(position, seat)} plays this hand.`);
    } else if (isPassing) {
      const isChosen = slots.includes(card);
      const slot = slots.indexOf(isChosen ? card : null);
      if (slot < 0) refuse("You have chosen three. Tap one of them to take it back.");
      else choose(slots.with(slot, isChosen ? null : card));
    } else if (!position.legal.includes(card)) {
      refuse(position.forbidden[card] ?? "That card cannot be played now.");
    } else if (ballot) ballot.onVote([card]);
    else onPlay?.(card);
  }

  function choose(cards: (Card | null)[]): void {
    setSlots(cards);
    if (!cards.includes(null)) ballot?.onVote(cards as Card[]);
  }

  const chosen = slots.filter((card) => card !== null);
  const hinted = hint?.cards.length === PASS_SIZE ? hint.cards : null;
  const passesHint =
    !!hinted && chosen.length < PASS_SIZE && chosen.every((c) => hinted.includes(c));
  return {
    isOpen: yourTurn && !answer,
    canDrag: (yourTurn || mayLead) && !answer,
    slots: answer ?? (isPassing && yourTurn ? slots : vote),
    refusal: answer ? null : refusal,
    tap,
    passesHint,
    pass: () => onPass?.(passesHint ? hinted : chosen),
  };
}
