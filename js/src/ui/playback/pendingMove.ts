import type { Intent, Snapshot } from "../../connection/protocol";

/**
 * The snapshot as it will look once a move on its way to Python is taken, so that cards move at
 * once. Who wins the trick and who is next are left open: only Python knows the rules.
 */
export function withPendingMove(snapshot: Snapshot, pending: Intent[]): Snapshot {
  const move = pending.findLast(({ type }) => type === "play" || type === "pass");
  if (!move || !snapshot.your_turn) return snapshot;
  const moved = {
    ...snapshot,
    your_turn: false,
    legal: [],
    forbidden: {},
    hint: null,
    forced_card: null,
    can_claim: false,
  };

  if (move.type === "pass" && snapshot.phase === "passing") {
    const waiting = snapshot.waiting.filter((seat) => seat !== snapshot.seat);
    return { ...moved, waiting, passed: move.cards };
  }
  if (move.type !== "play" || move.revision !== snapshot.revision) return snapshot;

  const finished = snapshot.deal.tricks.filter(({ winner }) => winner !== null);
  const open = snapshot.deal.tricks[finished.length];
  const trick = {
    leader: open?.leader ?? snapshot.seat,
    cards: [...(open?.cards ?? []), move.card],
    winning: open?.winning ?? [],
    winner: null,
    points: 0,
  };
  return {
    ...moved,
    waiting: [],
    received: [],
    deal: { ...snapshot.deal, tricks: [...finished, trick] },
    seats: snapshot.seats.map((state, seat) =>
      seat === snapshot.seat
        ? {
            ...state,
            cards: state.cards - 1,
            hand: state.hand?.filter((card) => card !== move.card) ?? null,
          }
        : state,
    ),
  };
}
