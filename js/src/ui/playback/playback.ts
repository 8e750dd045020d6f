import { Link, type Model, type OnSettled } from "../../connection/link";
import type { Intent, PlayCard, Snapshot } from "../../connection/protocol";
import {
  BEATS,
  type Cursor,
  canReach,
  cursorAtEnd,
  frozenCursor,
  nextCursor,
  startOfDeal,
  UNATTENDED_SHEET_MS,
  unshownPlays,
} from "../board/cursor";
import { type Scene, sceneAt } from "../board/scene";
import { hasPlayerAtScreen, isRoomPlaying } from "../common/seats";
import { withPendingMove } from "./pendingMove";
import { Stepper } from "./stepper";
import { isLookingBack } from "./timeline";

const PASS_MS = 550;
/** How long a forced card stands raised in the hand before autoplay plays it. */
export const FORCED_CARD_MS = 600;
/** A backlog longer than this many cards is shown faster. */
const LONG_BACKLOG = 7;
const CATCH_UP_SPEED = 4;

type WithoutRevision<T> = T extends unknown ? Omit<T, "revision"> : never;
/** An intent about the position on the table; the playback adds the revision. */
export type Action = WithoutRevision<Extract<Intent, { revision: number }>>;

/** These actions wait for a move that is on its way, or they would be dropped as stale. */
const WAITS_FOR_MOVES: Action["type"][] = ["undo", "new_match", "fast_forward"];

/** How many moves the cursor went along one line; null if it stayed, or the line changed. */
function cursorShift({ timeline: from }: Snapshot, { timeline: to }: Snapshot): number | null {
  return (from && to && from.length === to.length && to.cursor - from.cursor) || null;
}

/** Shows one view's snapshots beat by beat, and asks for computer moves when it is ready. */
export class Playback {
  readonly link: Link;
  readonly stepper: Stepper;
  /** The cursor has just leapt, so cards take their places without gliding. */
  hasJumped = false;
  /** Called for every redraw, with whether it begins a new beat. */
  onScene: (scene: Scene, isNewBeat: boolean) => void = () => {};
  private snapshot: Snapshot;
  private cursor: Cursor;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isCovered = false;
  private isCatchingUp = false;
  private deferred: (() => void) | null = null;
  /** The snapshot that this view last moved for by itself, so that a refusal is not retried. */
  private advanced: Snapshot | null = null;
  /** A card played before Python was done with the last move, which the coach may be judging. */
  private held: PlayCard | null = null;

  constructor(model: Model) {
    this.link = new Link(model, () => this.update());
    this.stepper = new Stepper(this.link, () => this.update());
    this.snapshot = this.link.snapshot;
    this.cursor = this.latestCursor();
  }

  get scene(): Scene {
    return sceneAt(this.snapshot, this.cursor);
  }

  /** The multiple of normal speed at which the table is moving. */
  get pace(): number {
    const isMoment = ["big", "claim", "moon"].includes(this.cursor.beat);
    return this.snapshot.speed * (this.isCatchingUp && !isMoment ? CATCH_UP_SPEED : 1);
  }

  act(action: Action, settled?: OnSettled): void {
    const { revision, your_turn } = this.snapshot;
    if (action.type === "play") {
      if (!your_turn) return;
      this.hurryToPlay();
      if (this.link.isAwaiting("play", "pass")) {
        this.held = { ...action, revision };
        this.update();
        return;
      }
    } else if (this.link.isAwaiting(action.type)) return;
    if (WAITS_FOR_MOVES.includes(action.type) && this.link.isAwaiting("advance", "play", "pass")) {
      this.deferred = () => this.act(action, settled);
      return;
    }
    this.stepper.isReplaying = false;
    this.hasJumped = false;
    if (action.type === "pass") this.waitThen(PASS_MS);
    if (action.type === "claim") this.cancelWait();
    if (action.type === "fast_forward") this.isCatchingUp = true;
    this.link.send({ ...action, revision }, settled);
  }

  /** Goes one move forward along the timeline. At the end, asks a computer for its move. */
  step(): void {
    const { snapshot, stepper } = this;
    if (this.isStepping && !stepper.isMoving && this.cursor.deal !== snapshot.deal.number) {
      this.jump();
      this.update();
    } else if (stepper.place < (snapshot.timeline?.length ?? 0)) stepper.look(stepper.place + 1);
    else if (stepper.isMoving) this.deferred = () => this.step();
    else if (snapshot.can_step) {
      stepper.pause(true);
      this.act({ type: "step" });
    }
  }

  /** While a panel covers the felt, this view asks for no computer moves. */
  setCovered(isCovered: boolean): void {
    this.isCovered = isCovered;
    this.update();
  }

  /** Cuts short the pause after a finished trick or a moon. */
  skipRest(): void {
    if (this.cursor.isFrozen || !["won", "big", "claim", "moon"].includes(this.cursor.beat)) return;
    this.cancelWait();
    this.update();
  }

  leaveSheet(): void {
    if (this.cursor.beat !== "sheet") return;
    this.beginBeat(startOfDeal(this.snapshot));
    this.update();
  }

  /** Tells a room that plays whether this view hides the felt. */
  tellRoom(act: "cover" | "uncover"): void {
    if (isRoomPlaying(this.snapshot)) this.link.send({ type: "room", act });
  }

  close(): void {
    this.tellRoom("cover");
    this.cancelWait();
    this.link.close();
    this.stepper.close();
    this.onScene = () => {};
  }

  /** Whether moves come one at a time, on request, with each shown at once. */
  private get isStepping(): boolean {
    const { snapshot, stepper } = this;
    return (
      !stepper.isReplaying && (snapshot.paused || !!snapshot.mistake || isLookingBack(snapshot))
    );
  }

  private latestCursor(clearsFelt = false): Cursor {
    const { snapshot, isStepping } = this;
    if (!isStepping) return cursorAtEnd(snapshot);
    const cursor = frozenCursor(snapshot);
    // A leader who is thinking has the next trick in mind.
    return (clearsFelt || snapshot.focus?.kind === "thinking") && cursor.beat === "won"
      ? { ...cursorAtEnd(snapshot), isFrozen: true }
      : cursor;
  }

  /** Ends the beat, and sweeps up quickly a trick that is still on the felt. */
  private hurryToPlay(): void {
    this.cancelWait();
    this.hasJumped = false;
    if (!this.scene.won || this.cursor.isFrozen) return;
    this.isCatchingUp = true;
    if (this.cursor.beat !== "sweep") this.beginBeat({ ...this.cursor, beat: "sweep" });
  }

  /** `waitedFor` is the revision whose forced card has just had its time in the hand. */
  private update(waitedFor?: number): void {
    const { link, held } = this;
    if (held && !link.isAwaiting("play", "pass")) {
      this.held = null;
      // If the coach has a remark on the last card, this one goes back to the hand.
      if (!link.snapshot.mistake) {
        link.send(held);
        return;
      }
    }
    const before = this.snapshot;
    const snapshot = withPendingMove(link.snapshot, this.held ? [this.held] : link.pending);
    this.snapshot = snapshot;
    const leap = cursorShift(before, snapshot);
    if (leap !== null) this.hasJumped = Math.abs(leap) > 1;
    const follows = snapshot.line === before.line || leap === 1;
    if (follows && canReach(snapshot, this.cursor)) this.follow();
    else this.jump(snapshot.your_turn && leap !== -1);
    if (this.cursor.beat === "sheet") this.waitAtSheet();
    while (this.timer === undefined) {
      const following = nextCursor(snapshot, this.cursor);
      if (!following) break;
      this.beginBeat(following);
    }
    this.onScene(this.scene, false);
    const { deferred } = this;
    this.deferred = null;
    deferred?.();
    this.askForMove(waitedFor);
  }

  /** Skips to the latest position. `clearsFelt` removes the last trick, for a player who leads. */
  private jump(clearsFelt = false): void {
    this.cancelWait();
    this.isCatchingUp = false;
    this.cursor = this.latestCursor(clearsFelt);
    this.waitThen(BEATS.play);
    this.onScene(this.scene, true);
  }

  /** Follows the line to a new snapshot. Stepping skips to its move, unless a deal ends. */
  private follow(): void {
    const { snapshot, cursor } = this;
    // The coach speaks of a card, which must be in sight.
    const isSwept =
      cursor.beat === "lead" && unshownPlays(snapshot, cursor) === 0 && !snapshot.mistake;
    if (this.isStepping && cursor.deal === snapshot.deal.number && snapshot.phase !== "over") {
      const { beat, plays, taken } = this.latestCursor(isSwept);
      const isShown = beat === cursor.beat && plays === cursor.plays && taken === cursor.taken;
      if (isShown) this.cursor = { ...cursor, isFrozen: true };
      else this.jump();
    } else if (cursor.isFrozen) {
      this.cursor = { ...cursor, isFrozen: false };
      this.cancelWait();
    }
  }

  private beginBeat(cursor: Cursor): void {
    this.cursor = cursor;
    this.hasJumped = false;
    const behind = unshownPlays(this.snapshot, cursor);
    if (behind > LONG_BACKLOG) this.isCatchingUp = true;
    else if (!nextCursor(this.snapshot, cursor) && !this.link.isAwaiting("fast_forward")) {
      this.isCatchingUp = false;
    }
    this.waitThen(BEATS[cursor.beat]);
    this.onScene(this.scene, true);
  }

  /** Waits at the score sheet, and moves on after a while if nobody is there to close it. */
  private waitAtSheet(): void {
    if (this.isStepping || (hasPlayerAtScreen(this.snapshot) && !this.stepper.isReplaying))
      this.cancelWait();
    else if (this.timer === undefined) this.waitThen(UNATTENDED_SHEET_MS, () => this.leaveSheet());
  }

  private askForMove(waitedFor?: number): void {
    const { snapshot, link, stepper } = this;
    if (snapshot.phase === "over") stepper.isReplaying = false;
    const isReady = this.timer === undefined && !this.isCovered && this.scene.isLive;
    if (!isReady || link.pending.length > 0 || link.health === "gone") return;
    if (stepper.isReplaying) {
      if (this.cursor.beat === "passing") this.waitThen(PASS_MS);
      stepper.replay();
    } else if (this.advanced === snapshot || snapshot.paused) return;
    else if (snapshot.computer_to_move) this.advance({ type: "advance" });
    else if (snapshot.autoplay && snapshot.forced_card && !this.isStepping) {
      if (waitedFor === snapshot.revision)
        this.advance({ type: "play", card: snapshot.forced_card });
      else this.waitThen(FORCED_CARD_MS, () => this.update(snapshot.revision));
    }
  }

  private advance(action: Action): void {
    this.advanced = this.snapshot;
    this.act(action, (receipt) => {
      // No receipt means that it was lost on the way, not refused, so it is worth asking again.
      if (!receipt) this.advanced = null;
    });
  }

  private waitThen(milliseconds: number, then = () => this.update()): void {
    this.cancelWait();
    if (milliseconds === 0) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.hasJumped = false;
      then();
    }, milliseconds / this.pace);
  }

  private cancelWait(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
