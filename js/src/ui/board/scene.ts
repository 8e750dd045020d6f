import type {
  BoardPosition,
  Card,
  Seat,
  SheetRow,
  ShownDeal,
  ShownTrick,
  Snapshot,
} from "../../connection/protocol";
import { inDisplayOrder, JACK, QUEEN } from "../cards/card";
import { SEATS } from "../common/seats";
import { type Beat, type Cursor, dealAt, nextCursor, type Play, playsOf, rowAt } from "./cursor";

export interface SeatScene {
  seat: Seat;
  /** Null when face down. */
  hand: Card[] | null;
  cards: number;
  points: number;
  score: number;
  hasQueen: boolean;
  /** False unless the jack of diamonds scores. */
  hasJack: boolean;
  toAct: boolean;
}

/** A position, with the parts of a Snapshot that a board also draws when it is given them. */
export type ShownPosition = BoardPosition &
  Partial<Pick<Snapshot, "line" | "revision" | "hint" | "thought" | "people" | "curtain">>;

/** A snapshot wound back to a cursor: exactly what is on the felt now. */
export interface Scene<P extends ShownPosition = Snapshot> {
  snapshot: P;
  beat: Beat;
  deal: ShownDeal;
  seats: SeatScene[];
  isPassing: boolean;
  trickNumber: number;
  trick: Play[];
  /** The trick on the felt, once its winner is shown. */
  won: (ShownTrick & { winner: Seat }) | null;
  lastTrick: ShownTrick | null;
  heartsBroken: boolean;
  /** The deal's line on the score sheet, once its last trick is in. */
  row: SheetRow | null;
  /** Nothing is left to animate, so the snapshot's turn, hint and legal cards apply. */
  isLive: boolean;
  yourTurn: boolean;
  /** The table is being stepped through, and rests on the last move. */
  isFrozen: boolean;
  /** A computer's pass that has just been made, laid face up in the middle. */
  shownPass: Card[];
  /** Who must lift the curtain, once the cards have landed. */
  curtain: Seat | null;
}

export function sceneAt<P extends ShownPosition>(snapshot: P, cursor: Cursor): Scene<P> {
  const { beat, plays, taken } = cursor;
  const deal = dealAt(snapshot, cursor) ?? snapshot.deal;
  const isLatest = deal === snapshot.deal;
  const all = playsOf(...deal.tricks);
  const coming = all.slice(plays);
  const collected = deal.tricks.slice(0, taken);
  const onFelt = deal.tricks[taken];
  const row = rowAt(snapshot, cursor);
  const isScored = beat === "sheet" || beat === "final";
  const isPassing = beat === "passing" || (beat === "deal" && snapshot.phase === "passing");
  const isLive =
    isLatest &&
    !isScored &&
    (isPassing ? snapshot.phase === "passing" : !nextCursor(snapshot, cursor));

  const yourTurn = isLive && snapshot.your_turn;
  const isFrozen = !!cursor.isFrozen;
  const lastMove = (isFrozen && isPassing && !yourTurn && snapshot.thought?.cards) || [];
  const shownPass = lastMove.length > 1 ? lastMove : [];

  function toAct(seat: Seat): boolean {
    // People pass at the same time, so each of them is waited for.
    if (isLive && isPassing && snapshot.people) return snapshot.waiting.includes(seat);
    if (isLive) return seat === (snapshot.your_turn ? snapshot.seat : snapshot.waiting[0]);
    return !isPassing && plays < 4 * (taken + 1) && coming[0]?.seat === seat;
  }

  function seatScene(seat: Seat): SeatScene {
    const state = snapshot.seats[seat];
    const unplayed = coming.filter((play) => play.seat === seat).map(({ card }) => card);
    const inTransit = isPassing && seat === snapshot.seat;
    const away = [...shownPass, ...(inTransit ? [...snapshot.passed, ...snapshot.received] : [])];
    const held = [...((isLatest && state?.hand) || []), ...unplayed];
    const hand = state?.hand ? inDisplayOrder(held.filter((card) => !away.includes(card))) : null;
    const tricks = collected.filter(({ winner }) => winner === seat);
    const took = (card: Card) => tricks.some(({ cards }) => cards.includes(card));
    const points = tricks.reduce(
      (sum, trick) => sum + trick.points,
      deal.before?.points[seat] ?? 0,
    );
    const [scored = 0, score = 0] = [row?.points[seat], row ? row.scores[seat] : state?.score];
    return {
      seat,
      hand,
      cards: hand?.length ?? ((isLatest && state?.cards) || 0) + unplayed.length,
      points: row && isScored ? scored : points,
      score: isScored ? score : score - scored,
      hasQueen: deal.before?.queen === seat || took(QUEEN),
      hasJack: !!snapshot.rules.jack_of_diamonds && (deal.before?.jack === seat || took(JACK)),
      toAct: toAct(seat),
    };
  }

  const winner = ["won", "queen", "sweep"].includes(beat) ? (onFelt?.winner ?? null) : null;
  return {
    snapshot,
    beat,
    deal,
    seats: SEATS.map(seatScene),
    isPassing,
    trickNumber: Math.min(deal.first_trick + taken, 13),
    trick: all.slice(4 * taken, plays),
    won: onFelt && winner !== null ? { ...onFelt, winner } : null,
    lastTrick: collected.at(-1) ?? null,
    heartsBroken: deal.broken_at !== null && plays >= deal.broken_at,
    row: row && (isScored || beat === "moon") ? row : null,
    isLive,
    yourTurn,
    isFrozen,
    shownPass,
    curtain: isLive ? (snapshot.curtain ?? null) : null,
  };
}
