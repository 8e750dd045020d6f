import type {
  BoardPosition,
  Card,
  Seat,
  SeatState,
  SheetRow,
  ShownDeal,
  ShownTrick,
  Snapshot,
} from "../../connection/protocol";
import { inDisplayOrder } from "../cards/order";
import { SEATS } from "../common/seats";
import { type Beat, type Cursor, dealAt, nextCursor, type Play, playsOf, rowAt } from "./cursor";

export interface SeatScene {
  seat: Seat;
  /** Null when face down. */
  hand: Card[] | null;
  cards: number;
  points: number;
  score: number;
  /** The marked cards among those won. */
  marks: Card[];
  toAct: boolean;
  pile: WonTricks;
}

export interface WonTricks {
  /** Those before the start of a position are not known, and not counted. */
  tricks: number;
  /** The scoring cards won, before the start too. */
  cards: Card[];
  /** What they add up to, even once a moon has changed the seat's points. */
  points: number;
}

/** A position, with the parts of a Snapshot that a board also draws when it is given them. */
export type ShownPosition = BoardPosition &
  Partial<
    Pick<
      Snapshot,
      "line" | "revision" | "hint" | "thought" | "people" | "curtain" | "hand_order" | "entered"
    >
  > & { seats: Partial<Pick<SeatState, "player" | "player_label">>[] };

/** A snapshot wound back to a cursor: exactly what is on the felt now. */
export interface Scene<P extends ShownPosition = Snapshot> {
  snapshot: P;
  beat: Beat;
  deal: ShownDeal;
  seats: SeatScene[];
  isPassing: boolean;
  trickNumber: number;
  /** The cards in the middle: those of one trick, or those of a claim. */
  trick: Play[];
  /** The seat whose card is winning the trick so far. */
  ahead: Seat | null;
  /** The cards in the middle, once their winner is shown. */
  won: { winner: Seat; cards: Card[]; points: number } | null;
  /** How many tricks are in the middle because they were claimed. */
  claimed: number;
  lastTrick: ShownTrick | null;
  heartsBroken: boolean;
  /** The deal's line on the score sheet, once its last trick is in. */
  row: SheetRow | null;
  /** Nothing is left to animate, so the snapshot's turn, hint and legal cards apply. */
  isLive: boolean;
  /** Every card that has been played is shown, though the last trick may not be swept up yet. */
  isLastShown: boolean;
  yourTurn: boolean;
  /** The table is being stepped through, and rests on the last move. */
  isFrozen: boolean;
  /** A computer's pass that has just been made, laid face up in the middle. */
  shownPass: Card[];
  /** Who must lift the curtain, once the cards have landed. */
  curtain: Seat | null;
}

const WON_BEATS: Beat[] = ["won", "big", "claim", "sweep"];

export function sceneAt<P extends ShownPosition>(snapshot: P, cursor: Cursor): Scene<P> {
  const { beat, plays, taken } = cursor;
  const deal = dealAt(snapshot, cursor) ?? snapshot.deal;
  const isLatest = deal === snapshot.deal;
  const all = playsOf(...deal.tricks);
  const collected = deal.tricks.slice(0, taken);
  const onFelt = deal.tricks[taken];
  // The other seats hold their cards until a claimer's are swept up.
  const isShown = (play: Play, index: number) =>
    beat === "claim" ? index < 4 * taken || play.seat === onFelt?.winner : index < plays;
  const coming = all.filter((play, index) => !isShown(play, index));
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
    const kept = held.filter((card) => !away.includes(card));
    const hand = state?.hand ? inDisplayOrder(kept, snapshot.hand_order) : null;
    const tricks = collected.filter(({ winner }) => winner === seat);
    const won = [...(deal.before?.taken[seat] ?? []), ...tricks.flatMap(({ cards }) => cards)];
    const scoring = inDisplayOrder(won.filter((card) => snapshot.game.points[card]));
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
      marks: Object.keys(snapshot.game.marked).filter((card) => won.includes(card)),
      toAct: toAct(seat),
      pile: { tricks: tricks.length, cards: scoring, points },
    };
  }

  const trick = all.filter((play, index) => index >= 4 * taken && isShown(play, index));
  const winner = WON_BEATS.includes(beat) ? (onFelt?.winner ?? null) : null;
  const finished = deal.tricks.slice(taken, plays / 4);
  const points = finished.reduce((sum, each) => sum + each.points, 0);
  return {
    snapshot,
    beat,
    deal,
    seats: SEATS.map(seatScene),
    isPassing,
    trickNumber: Math.min(deal.first_trick + taken, 13),
    trick,
    // A card still on its way to Python has no entry, so the mark waits where it was.
    ahead: onFelt?.winning.slice(0, trick.length).at(-1) ?? null,
    won: winner === null ? null : { winner, cards: trick.map(({ card }) => card), points },
    claimed: beat === "claim" || finished.length > 1 ? finished.length : 0,
    lastTrick: collected.at(-1) ?? null,
    heartsBroken: deal.broken_at !== null && plays >= deal.broken_at,
    row: row && (isScored || beat === "moon") ? row : null,
    isLive,
    isLastShown: isLatest && coming.length === 0,
    yourTurn,
    isFrozen,
    shownPass,
    curtain: isLive ? (snapshot.curtain ?? null) : null,
  };
}
