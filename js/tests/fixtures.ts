import type { Model } from "../src/connection/link";
import type { Message, Seat, ShownTrick, Snapshot } from "../src/connection/protocol";

export const cards = (text: string) => text.split(" ").filter(Boolean);

export const GAME: Snapshot["game"] = {
  title: null,
  points: { QS: 13, "2H": 1, "3H": 1, "4H": 1 },
  marked: { QS: "the queen" },
  big_cards: ["QS"],
  counts_hearts: true,
  moon_cards: "every heart and the queen of spades",
  no_trick_bonus: 0,
  bonus_rule: null,
};

export function trick(leader: Seat, text: string, winner: Seat | null = null, points = 0): Trick {
  return { leader, cards: cards(text), winning: [], winner, points };
}

export function deal(tricks: ShownTrick[], number = 1): Deal {
  return {
    number,
    direction: "left",
    first_trick: 1,
    before: null,
    tricks,
    broken_at: null,
    claimed: 0,
  };
}

/** South's turn to lead from a short hand, unless `changes` says otherwise. */
export function snapshot(
  changes: Partial<Snapshot> = {},
  hand = "2C 9D QS",
  scores = [0, 0, 0, 0],
) {
  const seats = ["You", "West", "North", "East"].map((name, seat) => ({
    name,
    player: seat === 0 && changes.seated !== false ? "human" : "classic",
    player_label: "Classic",
    cards: cards(hand).length,
    hand: seat === 0 ? cards(hand) : null,
    points: 0,
    score: scores[seat],
  }));
  return {
    role: "host",
    seated: true,
    curtain: null,
    timeline: null,
    people: null,
    revision: 1,
    line: 1,
    seat: 0,
    seats,
    phase: "playing",
    waiting: [0],
    your_turn: true,
    computer_to_move: false,
    deal: deal([trick(0, "")]),
    previous_deal: null,
    legal: ["2C"],
    passed: [],
    received: [],
    sheet: [],
    game: GAME,
    rules: {},
    winners: [],
    resigned: null,
    speed: 1,
    paused: false,
    ...changes,
  } as Snapshot;
}

/** A model whose Python is played by the test. */
export class Kernel implements Model {
  sent: Message[] = [];
  isDead = false;
  listeners = new Map<string, (message?: unknown) => void>();

  constructor(private state: Snapshot) {}

  get = () => this.state;
  on = (event: string, listener: () => void) => void this.listeners.set(event, listener);
  off = (event: string) => void this.listeners.delete(event);

  send(message: Message) {
    if (this.isDead) throw new Error("Cannot send");
    this.sent.push(message);
  }

  show(state: Snapshot) {
    this.state = state;
    this.listeners.get("change:_snapshot")?.();
  }

  answer(revision = this.state.revision, id = this.sent.at(-1)?.id) {
    this.listeners.get("msg:custom")?.({ type: "receipt", id, revision });
  }
}
