/** Shows the student what a player who had watched the deal would know. */

import type { ExerciseState, Seat } from "../../../connection/protocol";
import { useBoard } from "../../board/context";
import type { PlateDetails } from "../../board/Plate";
import { cardText, moveText, SUIT_NAMES, SUITS, suitOf } from "../../cards/card";
import { SuitMark, withCardsMarked } from "../../cards/Face";
import { passPartner } from "../../common/seats";
import { joinWithAnd } from "../../common/words";

/** Adds to a seat's plate the suits that it lacks and the scoring cards that it has won. */
export function knownOfSeat({ position, taken, voids }: ExerciseState, seat: Seat): PlateDetails {
  const took = joinWithAnd(taken[seat]?.map(cardText) ?? []);
  const lacks = SUITS.filter((suit) => seat !== position.seat && voids[seat]?.includes(suit));
  return {
    hidesScore: position.seats.every(({ score }) => score === 0),
    facts: [took && `took ${took}`, ...lacks.map((suit) => `no ${SUIT_NAMES[suit]}`)],
    children: lacks.length > 0 && (
      <span class="ex-voids">
        no
        {lacks.map((suit) => (
          <SuitMark suit={suit} />
        ))}
      </span>
    ),
  };
}

/** For the top bar: the trick, whether hearts may be led, and the game. */
export function Stage() {
  const { position, scene } = useBoard();
  const heartsMustWait = !!position.rules.must_break_hearts && !scene.heartsBroken;
  return (
    <p class="progress">
      <b>{scene.isPassing ? "Passing" : `Trick ${scene.trickNumber}`}</b>
      {heartsMustWait && !scene.isPassing && <span>Hearts unbroken</span>}
      {position.game.title && <em class="game-title">{position.game.title}</em>}
    </p>
  );
}

export const ruleNotes = ({ rules_to_note }: ExerciseState) =>
  rules_to_note.map(({ lead, text }) => (
    <p>
      <b>{lead}.</b> {text}
    </p>
  ));

/** The cards still out, the student's own pass, and any unusual rule. */
export function KnownFacts({ exercise }: { exercise: ExerciseState }) {
  const { position, unseen } = exercise;
  const receiver = passPartner(position, position.deal.direction, 1);
  const passed = moveText(position.passed);
  return (
    <div class="ex-known">
      {position.phase !== "passing" && (
        <dl>
          <dt>In other hands</dt>
          {SUITS.map((suit) => {
            const cards = unseen.filter((card) => suitOf(card) === suit);
            return (
              <dd>
                <SuitMark suit={suit} />
                <span class="unseen">{SUIT_NAMES[suit]}: </span>
                <span>{cards.map((card) => cardText(card).slice(0, -1)).join(" ") || "none"}</span>
              </dd>
            );
          })}
        </dl>
      )}
      {passed && <p>{withCardsMarked(`You passed ${passed} to ${receiver}.`)}</p>}
      {ruleNotes(exercise)}
    </div>
  );
}
