/** What happens at the table, in sentences: shown in banners and read to screen readers. */

import type { Seat, Snapshot } from "../../connection/protocol";
import type { Scene } from "../board/scene";
import { cardName, QUEEN } from "../cards/card";
import { clockwise, does, isPerson, isYou, nameOf, PASS_PLACES } from "../common/seats";
import { counted, listed } from "../common/words";

/** With everyone in the seats that they had when the match ended. */
export function asFinished(snapshot: Snapshot): Snapshot {
  const { finish } = snapshot;
  if (!finish) return snapshot;
  const seats = snapshot.seats.map((state, seat) => ({ ...state, name: finish.names[seat] ?? "" }));
  return { ...snapshot, seats, seated: finish.seat !== null };
}

export function outcome(now: Snapshot): string {
  const snapshot = asFinished(now);
  const [first, ...others] = snapshot.winners;
  if (first === undefined) return "The match is over";
  if (others.length === 0)
    return `${does(snapshot, first, "win")} the ${snapshot.study ? "study" : "match"}`;
  const names = snapshot.winners.map((s) => (isYou(snapshot, s) ? "You" : nameOf(snapshot, s)));
  return `${listed(names)} share the win`;
}

export function moonShot(snapshot: Snapshot, shooter: Seat): string {
  return `${does(snapshot, shooter, "shoot")} the moon`;
}

export function trickTaken({ snapshot, won }: Scene): string {
  if (!won) return "";
  const prize = won.cards.includes(QUEEN) ? "the queen" : "the trick";
  const points = won.points === 0 ? "" : `: ${counted(won.points, "point")}`;
  return `${does(snapshot, won.winner, "take")} ${prize}${points}`;
}

export function giver({ snapshot, deal }: Scene): string {
  return nameOf(snapshot, clockwise(snapshot.seat, -PASS_PLACES[deal.direction]));
}

function exchange(scene: Scene): string {
  const cards = listed(scene.snapshot.received.map((card) => `the ${cardName(card)}`));
  return cards && `${giver(scene)} passed ${cards}`;
}

/** The latest move of this deal that is on the felt; empty if there is none. */
export function lastMove({ snapshot, trick, deal }: Scene): string {
  const play = trick.at(-1);
  if (play) return `${does(snapshot, play.seat, "play")} the ${cardName(play.card)}`;
  const { focus, timeline } = snapshot;
  const { start = 0, tricks_from = 0 } =
    timeline?.deals.find(({ number }) => number === deal.number) ?? {};
  if (!focus || focus.move < start || focus.move >= tricks_from) return "";
  const passer = isYou(snapshot, focus.seat)
    ? "You pass"
    : `${nameOf(snapshot, focus.seat)} passes`;
  return `${passer} three cards`;
}

/** The people whose move the table is waiting for; empty if it waits only for computers. */
export function waitingFor({ snapshot, isPassing, trick }: Scene): string {
  const awaited = snapshot.waiting.filter((seat) => isPerson(snapshot, seat));
  const names = listed(awaited.map((seat) => nameOf(snapshot, seat)));
  const task = isPassing ? "pass" : trick.length % 4 === 0 ? "lead" : "play";
  return names && `Waiting for ${names} to ${task}`;
}

/** The sentence for a beat that has just begun; empty if it needs none. */
export function narrate(scene: Scene, wasBroken: boolean): string {
  const { snapshot, beat, deal, row } = scene;
  if (beat === "deal") return `Deal ${deal.number}`;
  if (beat === "exchange") return exchange(scene);
  if (beat === "play") {
    const broken = scene.heartsBroken && !wasBroken ? ". Hearts are broken" : "";
    return lastMove(scene) + broken;
  }
  if (scene.isFrozen && (beat === "passing" || beat === "lead")) return lastMove(scene);
  if (beat === "won" && scene.isFrozen) return `${lastMove(scene)}. ${trickTaken(scene)}`;
  if (beat === "won") return trickTaken(scene);
  if (beat === "moon" && row && row.moon !== null) return moonShot(snapshot, row.moon);
  if (beat === "sheet") return `Deal ${deal.number} is over`;
  return beat === "final" ? outcome(snapshot) : "";
}
