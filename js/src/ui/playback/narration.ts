/** What happens at the table, in sentences: shown in banners and read to screen readers. */

import type { Seat, Snapshot } from "../../connection/protocol";
import type { Scene } from "../board/scene";
import { cardName } from "../cards/card";
import { bigCardsIn, markedNames } from "../cards/worth";
import { isPerson, isYou, nameOf, passPartner, subjectAndVerb, youOrName } from "../common/seats";
import { countOf, joinWithAnd } from "../common/words";

/** The snapshot with everyone in the seats that they had when the match ended. */
export function withFinalSeating(snapshot: Snapshot): Snapshot {
  const { finish } = snapshot;
  if (!finish) return snapshot;
  const seats = snapshot.seats.map((state, seat) => ({ ...state, name: finish.names[seat] ?? "" }));
  return { ...snapshot, seats, seated: finish.seat !== null };
}

export function outcomeText(now: Snapshot): string {
  const snapshot = withFinalSeating(now);
  const [first, ...others] = snapshot.winners;
  if (first === undefined) return "The match is over";
  if (others.length === 0)
    return `${subjectAndVerb(snapshot, first, "win")} the ${snapshot.study ? "study" : "match"}`;
  const names = snapshot.winners.map((s) => youOrName(snapshot, s));
  return `${joinWithAnd(names)} share the win`;
}

export function moonText(snapshot: Snapshot, shooter: Seat): string {
  return `${subjectAndVerb(snapshot, shooter, "shoot")} the moon`;
}

/** Says who earned the bonus for winning no trick; empty if nobody did. */
export function bonusText({ snapshot, row }: Scene): string {
  const names = row?.trickless.map((seat) => youOrName(snapshot, seat)) ?? [];
  const off = `${countOf(snapshot.game.no_trick_bonus, "point")} off${names.length > 1 ? " each" : ""}`;
  return names.length > 0 ? `${joinWithAnd(names)} won no trick: ${off}.` : "";
}

export function trickTakenText({ snapshot, won, claimed }: Scene): string {
  if (!won) return "";
  const points = won.points === 0 ? "" : `: ${countOf(won.points, "point")}`;
  if (claimed > 0) {
    const tricks = claimed > 1 ? `${claimed} tricks` : "trick";
    return `${subjectAndVerb(snapshot, won.winner, "claim")} the last ${tricks}${points}`;
  }
  const prize = markedNames(snapshot.game, bigCardsIn(snapshot.game, won.cards)) || "the trick";
  return `${subjectAndVerb(snapshot, won.winner, "take")} ${prize}${points}`;
}

function receivedText({ snapshot, deal }: Scene): string {
  const cards = joinWithAnd(snapshot.received.map((card) => `the ${cardName(card)}`));
  return cards && `${passPartner(snapshot, deal.direction, -1)} passed ${cards}`;
}

/** Describes the latest move of this deal that is on the felt; empty if there is none. */
export function lastMoveText({ snapshot, trick, deal }: Scene): string {
  const play = trick.at(-1);
  if (play) return `${subjectAndVerb(snapshot, play.seat, "play")} the ${cardName(play.card)}`;
  const { focus, timeline } = snapshot;
  const { start = 0, tricks_from = 0 } =
    timeline?.deals.find(({ number }) => number === deal.number) ?? {};
  if (!focus || focus.move < start || focus.move >= tricks_from) return "";
  const passer = isYou(snapshot, focus.seat)
    ? "You pass"
    : `${nameOf(snapshot, focus.seat)} passes`;
  return `${passer} three cards`;
}

/** Names the people whose move is awaited; empty if the table waits only for computers. */
export function waitingText({ snapshot, isPassing, trick }: Scene): string {
  const awaited = snapshot.waiting.filter((seat) => isPerson(snapshot, seat));
  const names = joinWithAnd(awaited.map((seat) => nameOf(snapshot, seat)));
  const task = isPassing ? "pass" : trick.length % 4 === 0 ? "lead" : "play";
  return names && `Waiting for ${names} to ${task}`;
}

/** The sentence for a beat that has just begun; empty if it needs none. */
export function narrate(scene: Scene, wasBroken: boolean): string {
  const { snapshot, beat, deal, row } = scene;
  const sentences = (...all: (string | null)[]) => all.filter(Boolean).join(". ");
  if (beat === "deal") return sentences(`Deal ${deal.number}`, snapshot.game.title);
  if (beat === "exchange") return receivedText(scene);
  if (beat === "play") {
    const broken = scene.heartsBroken && !wasBroken ? ". Hearts are broken" : "";
    return lastMoveText(scene) + broken;
  }
  if (scene.isFrozen && (beat === "passing" || beat === "lead")) return lastMoveText(scene);
  if (beat === "won" && scene.isFrozen) return `${lastMoveText(scene)}. ${trickTakenText(scene)}`;
  if (beat === "won" || beat === "claim") return trickTakenText(scene);
  if (beat === "moon" && row && row.moon !== null) return moonText(snapshot, row.moon);
  if (beat === "sheet") return sentences(`Deal ${deal.number} is over`, bonusText(scene));
  return beat === "final" ? sentences(outcomeText(snapshot), bonusText(scene)) : "";
}
