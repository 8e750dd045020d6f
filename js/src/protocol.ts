/**
 * All that passes between Python and the table. The front end knows no rules: it draws a
 * Snapshot (the synced `_snapshot` trait) and sends Intents (custom messages).
 */

/** Rank then suit: "QS", "TH". */
export type Card = string;
/** South, West, North, East. Every per-seat array is in this order. */
export type Seat = 0 | 1 | 2 | 3;
export type Direction = "left" | "right" | "across" | "hold";
/**
 * The host runs the kernel. A guest plays one seat through a link, and a watcher has a link to no
 * seat. A replay has no Python behind it.
 */
export type Role = "host" | "guest" | "watcher" | "replay";

export interface Rules {
  target: number;
  passing: boolean;
  moon: "add" | "subtract";
  jack_of_diamonds: boolean;
  queen_breaks_hearts: boolean;
  points_on_first_trick: boolean;
}

export interface Trick {
  leader: Seat;
  /** In the order played. */
  cards: Card[];
  /** Null until the fourth card. */
  winner: Seat | null;
  /** What the trick's cards are worth. */
  points: number;
}

export interface SeatState {
  name: string;
  /** "human" (at the host's table), "guest", a built-in's name, or "custom" for any other bot. */
  player: string;
  /** What to call that player: "Classic", or a custom bot's own name. */
  player_label: string;
  /** A built-in search's samples or iterations; null for any other player. */
  effort: number | null;
  /**
   * Null if the seat has no link; else whether anyone is connected by it. A "guest" seat with no
   * link needs an invitation. A computer's seat with one was handed over, and can be handed back.
   */
  link: "connected" | "away" | null;
  cards: number;
  /** In display order. Null unless it is the viewer's own, with no curtain, or `reveal` is on. */
  hand: Card[] | null;
  points: number;
  score: number;
}

export interface Deal {
  /** Counted from 1. */
  number: number;
  direction: Direction;
  /** The number of `tricks[0]`: 1, unless the match was set up in the middle of this deal. */
  first_trick: number;
  /** What had been taken before `tricks[0]`; null unless the deal was set up in the middle. */
  before: { points: number[]; queen: Seat | null } | null;
  /** Every trick begun, the one in progress last, so that missed plays can be animated. */
  tricks: Trick[];
  /** How many cards had been played once hearts were broken; null while unbroken. */
  broken_at: number | null;
}

export interface SheetRow {
  number: number;
  /** With the moon applied. */
  points: number[];
  scores: number[];
  moon: Seat | null;
  queen: Seat | null;
  jack: Seat | null;
}

export interface Level {
  id: string;
  label: string;
  about: string;
}

export interface Notice {
  id: number;
  kind: "info" | "warning" | "error";
  text: string;
  /** A position and traceback, or what a bot printed. */
  detail: string | null;
}

export interface Statistics {
  played: number;
  won: number;
  deals: number;
  points_a_deal: number | null;
  moons: number;
  queens: number;
  /** Names of saves that could not be read, and so were not counted. */
  unreadable: string[];
}

/** A deal on the timeline. Places are values of the cursor: counts of moves made. */
export interface TimelineDeal {
  number: number;
  /** Before its first move. It ends where the next deal starts, or at the timeline's `length`. */
  start: number;
  /**
   * Trick n is complete at `tricks_from + 4 * n`. That is `start + 4` in a deal with a pass,
   * `start` in one without, and less than `start` in one that was set up part-way through.
   */
  tricks_from: number;
  /** Just after the queen of spades was played, and who took her; null until then. */
  queen: number | null;
  queen_taker: Seat | null;
}

/** A line that was left, by a different move, an undo or an assignment to `match`. */
export interface Branch {
  id: number;
  /** How many moves it shares with the current line; null if it is another match altogether. */
  fork: number | null;
  length: number;
  /** Where it parts from the current line, or where another match stands. No trick: the pass. */
  deal: number;
  trick: number | null;
  /** The card that it goes on with; null for a pass or another match. */
  card: Card | null;
}

export interface Timeline {
  /** How many moves are shown, from 0 to `length`. Below `length`, the table is looking back. */
  cursor: number;
  length: number;
  /** Oldest first. Of a very long match, only those around the cursor. */
  deals: TimelineDeal[];
  /** The most recently left first: at most 6. */
  branches: Branch[];
}

/** The decision under the cursor: the hint while one is lit, or else the last move shown. */
export interface Focus {
  /** Its place in the match's moves, from 0. The position before it has this cursor. */
  move: number;
  seat: Seat;
  /** "unrecorded": a move in a computer's seat that was not decided at this table. */
  kind: "hint" | "computer" | "person" | "unrecorded";
  /** Whether it may be inspected: it is the viewer's own, `reveal` is on, or its deal is over. */
  open: boolean;
}

/** What the coach has to say about a person's latest move. */
export interface Mistake {
  /** Its place in the match's moves. */
  move: number;
  seat: Seat;
  played: Card[];
  better: Card[];
  headline: string;
  why: string;
}

/** The state of a table that has guests' seats or links. */
export interface People {
  /** How many are connected by watch-only links. */
  watchers: number;
  /** The host has `reveal` on, and so sees every hand. */
  host_sees_all: boolean;
  guest_hints: boolean;
  guest_undo: boolean;
  /** This guest has yet to send a "name". */
  needs_name: boolean;
}

/** The position at the cursor. Guests and watchers have no cursor, and get the live position. */
export interface Snapshot {
  role: Role;
  /** Rises whenever the position shown changes. */
  revision: number;
  /** Rises when the position jumps (undo, look, new match): redraw, don't animate. */
  line: number;
  /** The displayed seat, drawn at the bottom. Its hand is null for a watcher or under a curtain. */
  seat: Seat;
  /** The viewer plays the displayed seat, so it is "you". */
  seated: boolean;
  /** Hot seat: the person who must "lift" the curtain. No hand is sent until they do. */
  curtain: Seat | null;
  seats: SeatState[];
  phase: "passing" | "playing" | "over";
  /** Seats still to act. */
  waiting: Seat[];
  /** The viewer has a move to make. While looking back, a different one starts a new line. */
  your_turn: boolean;
  /**
   * Unless paused, send "advance" when the table is ready. False while looking back, while the
   * coach thinks or speaks, and with guests, for whom Python paces the computers itself.
   */
  computer_to_move: boolean;
  /** A computer has a move to make in the position shown, so "step" would make it. */
  can_step: boolean;
  /** Null for guests and watchers. */
  timeline: Timeline | null;
  focus: Focus | null;
  /** Until "take_back" or "carry_on". The computers and the curtain wait for it. */
  mistake: Mistake | null;
  people: People | null;
  /** The deal in progress, or the last one once the match is over. */
  deal: Deal;
  /** The deal before it, until the displayed seat first moves in `deal`. */
  previous_deal: Deal | null;
  /** Empty unless `your_turn`. While passing, the whole hand. */
  legal: Card[];
  /** For each held card that is not legal on your turn, the rule that forbids it. */
  forbidden: Record<Card, string>;
  passed: Card[];
  /** Empty again after the displayed seat's first play. */
  received: Card[];
  hint: { cards: Card[]; reason: string } | null;
  /** The last move shown, if a computer's: with `reveal`, or looking back at a finished deal. */
  thought: { seat: Seat; cards: Card[]; reason: string } | null;
  /** The latest finished deals, oldest first: at most 30. */
  sheet: SheetRow[];
  winners: Seat[];
  resigned: Seat | null;
  can_undo: boolean;
  /** It is your turn, and hints are allowed you. */
  can_hint: boolean;
  /** No scoring card is left to be won in this deal. */
  can_fast_forward: boolean;
  rules: Rules;
  /** Rules chosen after the first move, waiting for the next match. */
  next_rules: Rules | null;
  /** The opponents on offer, weakest first. */
  levels: Level[];
  speed: number;
  sounds: boolean;
  paused: boolean;
  /** Always false for guests and watchers. */
  reveal: boolean;
  coach: boolean;
  /** Whether this table is writing every move to disk. */
  saving: boolean;
  /** An unfinished saved match that "continue" would resume. */
  resumable: { deal: number; trick: number; names: string[]; scores: number[] } | null;
  /** False on a table that reads no saves, and so has no statistics to show. */
  keeps_statistics: boolean;
  /** Present from a "statistics" intent until the next move. */
  statistics: Statistics | null;
  notices: Notice[];
}

export interface Options extends Rules {
  names: string[];
  /** Four entries; null leaves that seat's player as it is. */
  players: (string | null)[];
  speed: number;
  sounds: boolean;
  paused: boolean;
  reveal: boolean;
  coach: boolean;
  guest_hints: boolean;
  guest_undo: boolean;
}

/**
 * An intent whose receipt carries an `answer` or an `error`. Only the host may ask. The other
 * fields, and the answers, are declared beside the components that ask.
 */
export interface Question {
  type: "inspect" | "review" | "invite" | "revoke" | "links";
  [field: string]: unknown;
}

/**
 * An intent with a revision is dropped silently if the position has moved on since. Moves, "step"
 * and "hint" act on the position shown: the line's own move follows it, and any other branches.
 * A guest may send play, pass, hint, undo, resign, name, dismiss and ping; a watcher the last two.
 */
export type Intent =
  | { type: "play"; revision: number; card: Card }
  | { type: "pass"; revision: number; cards: Card[] }
  | { type: "advance"; revision: number }
  | { type: "step"; revision: number }
  | { type: "undo"; revision: number }
  | { type: "hint"; revision: number }
  | { type: "fast_forward"; revision: number }
  | { type: "new_match"; revision: number }
  | { type: "continue"; revision: number }
  /** Moves the cursor, and changes nothing else. Null, or anything past the end, is the end. */
  | { type: "look"; cursor: number | null }
  /** Makes the position shown the end of the line, keeping the rest as a Branch, and unpauses. */
  | { type: "play_on" }
  /** Looks at the position before a person's move, from their seat, to try another. */
  | { type: "retry"; move: number }
  /** Goes back to the end of a line that was left. The current one becomes a Branch. */
  | { type: "branch"; branch: number }
  /** Has the computer now in that move's seat decide it again, and plays what it chooses. */
  | { type: "redecide"; move: number }
  /**
   * Gives a seat to a built-in, "human" or "guest"; null keeps its player. `effort` is for a
   * search, and null is its default. This also hands a guest's seat to a computer, and back.
   */
  | { type: "seat"; seat: Seat; player: string | null; effort?: number | null }
  | { type: "take_back" }
  | { type: "carry_on" }
  | { type: "lift"; seat: Seat }
  /** A guest's name for their own seat. */
  | { type: "name"; name: string }
  | { type: "resign" }
  | { type: "options"; options: Partial<Options> }
  | { type: "statistics" }
  | { type: "dismiss"; notice: number }
  | { type: "ping" }
  | Question;

/** What is sent: an intent, and an id for its receipt to echo. */
export type Message = Intent & { id: string };

/** Sent after every intent, handled or dropped, so that the table can tell a silent kernel. */
export interface Receipt {
  type: "receipt";
  /** Every view of a widget hears every receipt; the id says whose it is. */
  id: string | null;
  /** The revision once the intent was dealt with: a receipt may overtake its snapshot. */
  revision: number;
  /** For a Question, one of these two. */
  answer?: unknown;
  error?: string;
}
