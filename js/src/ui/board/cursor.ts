/** A cursor says how much of a position has been shown. A beat is one step of its animation. */
import TIMINGS from "../../../../src/hearts_widget/table/protocol/beats.json";
import type { BoardPosition, Card, Seat, ShownDeal, ShownTrick } from "../../connection/protocol";
import { bigCardsIn } from "../cards/worth";
import { clockwise } from "../common/seats";

/** How long each beat lasts at normal speed, in milliseconds. Python paces guests' tables by them. */
export const BEATS = TIMINGS.beats;
export const UNATTENDED_SHEET_MS = TIMINGS.unattended_sheet;
export type Beat = keyof typeof BEATS;

export interface Cursor {
  deal: number;
  /** Cards shown as played. */
  plays: number;
  /** Tricks shown as collected. */
  taken: number;
  beat: Beat;
  /** Stays on this beat: the table is being stepped through. */
  isFrozen?: boolean;
}

export interface Play {
  seat: Seat;
  card: Card;
}

export function playsOf(...tricks: ShownTrick[]): Play[] {
  return tricks.flatMap(({ leader, cards }) =>
    cards.map((card, index) => ({ seat: clockwise(leader, index), card })),
  );
}

export function dealAt(position: BoardPosition, cursor: Cursor): ShownDeal | undefined {
  return [position.deal, position.previous_deal ?? undefined].find(
    (deal) => deal?.number === cursor.deal,
  );
}

export function rowAt(position: BoardPosition, cursor: Cursor) {
  return position.sheet.find((row) => row.number === cursor.deal);
}

export function startOfDeal(position: BoardPosition): Cursor {
  return { deal: position.deal.number, plays: 0, taken: 0, beat: "deal" };
}

/** The cursor at the position itself, with nothing left to animate. */
export function cursorAtEnd(position: BoardPosition): Cursor {
  const { number, tricks } = position.deal;
  return {
    deal: number,
    plays: playsOf(...tricks).length,
    taken: tricks.filter(({ winner }) => winner !== null).length,
    beat: ({ passing: "passing", playing: "lead", over: "final" } as const)[position.phase],
  };
}

/** The cursor at the position as its last move left it: a finished trick is still on the felt. */
export function frozenCursor(position: BoardPosition): Cursor {
  const cursor = { ...cursorAtEnd(position), isFrozen: true };
  const { beat, plays, taken } = cursor;
  if (beat !== "lead" || plays === 0) return cursor;
  if (plays > 4 * taken) return { ...cursor, beat: "play" };
  return { ...cursor, beat: "won", taken: taken - 1 };
}

/** Cards played in the cursor's deal but not yet shown; negative if some were taken back. */
export function unshownPlays(position: BoardPosition, cursor: Cursor): number {
  return playsOf(...(dealAt(position, cursor)?.tricks ?? [])).length - cursor.plays;
}

/** Whether the position can be reached from the cursor by playing on. */
export function canReach(position: BoardPosition, cursor: Cursor): boolean {
  if (cursor.beat === "final") return position.phase === "over";
  if (position.resigned !== null) return false;
  return dealAt(position, cursor) !== undefined && unshownPlays(position, cursor) >= 0;
}

/** The next thing to show; null when the table has caught up or waits at the score sheet. */
export function nextCursor(position: BoardPosition, cursor: Cursor): Cursor | null {
  const { beat, plays, taken } = cursor;
  const deal = dealAt(position, cursor);
  if (!deal || cursor.isFrozen || beat === "sheet" || beat === "final") return null;
  const then = (following: Beat): Cursor => ({ ...cursor, beat: following });
  const isLatest = deal === position.deal;

  if (isLatest && position.phase === "passing") return beat === "passing" ? null : then("passing");
  if (beat === "passing") return then("exchange");
  if (beat === "claim") return then("sweep");
  const trick = deal.tricks[taken];
  if (beat === "won" && bigCardsIn(position.game, trick?.cards ?? []).length > 0)
    return then("big");
  if (beat === "won" || beat === "big") return then("sweep");
  if (beat === "sweep") return { ...then("lead"), taken: plays / 4 };
  if (deal.claimed > 0 && taken === deal.tricks.length - deal.claimed) {
    return { ...then("claim"), plays: 4 * deal.tricks.length };
  }
  if (plays === 4 * (taken + 1)) return trick && trick.winner !== null ? then("won") : null;
  if (unshownPlays(position, cursor) > 0) return { ...then("play"), plays: plays + 1 };

  const row = rowAt(position, cursor);
  if (!row) return null;
  if (row.moon !== null && beat !== "moon") return then("moon");
  return then(isLatest ? "final" : "sheet");
}
