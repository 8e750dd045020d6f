import { Link, type Model, type Settled } from "../../connection/link";
import type { Intent, Snapshot } from "../../connection/protocol";
import {
  BEATS,
  backlog,
  type Cursor,
  frozen,
  leadsTo,
  next,
  present,
  startOfDeal,
  UNATTENDED_SHEET_MS,
} from "../board/cursor";
import { type Scene, sceneAt } from "../board/scene";
import { isAttended } from "../common/seats";
import { expecting } from "./expect";
import { isLookingBack } from "./places";
import { Stepper } from "./stepper";

const PASS_MS = 550;
/** A backlog longer than this many cards is shown briskly. */
const LONG_BACKLOG = 7;
const BRISK = 4;

type Unstamped<T> = T extends unknown ? Omit<T, "revision"> : never;
/** An intent about the position on the table; the director adds the revision. */
export type Action = Unstamped<Extract<Intent, { revision: number }>>;

/** Still meant if a move lands first: these wait for it, or they would be dropped as stale. */
const OUTLASTS_A_MOVE: Action["type"][] = ["undo", "new_match", "fast_forward"];

/** How many moves the cursor went along one line; null if it stayed, or the line changed. */
function leapBetween({ timeline: from }: Snapshot, { timeline: to }: Snapshot): number | null {
  return (from && to && from.length === to.length && to.cursor - from.cursor) || null;
}

/** Paces one view: shows each snapshot beat by beat, and asks for computer moves when ready. */
export class Director {
  readonly link: Link;
  readonly stepper: Stepper;
  /** The cursor has just leapt, so cards take their places without gliding. */
  isCut = false;
  /** Told of every redraw, and whether it begins a new beat. */
  onScene: (scene: Scene, isNewBeat: boolean) => void = () => {};
  private snapshot: Snapshot;
  private cursor: Cursor;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isHeld = false;
  private isBrisk = false;
  private deferred: (() => void) | null = null;
  /** The snapshot that "advance" was last sent for, so that a refusal is not retried for ever. */
  private advanced: Snapshot | null = null;

  constructor(model: Model) {
    this.link = new Link(model, () => this.update());
    this.stepper = new Stepper(this.link, () => this.update());
    this.snapshot = this.link.snapshot;
    this.cursor = this.caughtUp();
  }

  get scene(): Scene {
    return sceneAt(this.snapshot, this.cursor);
  }

  /** The multiple of normal speed at which the table is moving. */
  get pace(): number {
    const isMoment = this.cursor.beat === "queen" || this.cursor.beat === "moon";
    return this.snapshot.speed * (this.isBrisk && !isMoment ? BRISK : 1);
  }

  act(action: Action, settled?: Settled): void {
    if (this.link.awaits(action.type)) return;
    if (OUTLASTS_A_MOVE.includes(action.type) && this.link.awaits("advance", "play", "pass")) {
      this.deferred = () => this.act(action, settled);
      return;
    }
    this.stepper.isReplaying = false;
    this.isCut = false;
    if (action.type === "pass") this.rest(PASS_MS);
    if (action.type === "play") this.wake();
    if (action.type === "fast_forward") this.isBrisk = true;
    this.link.send({ ...action, revision: this.snapshot.revision }, settled);
  }

  /** One move on: along the timeline, or by a computer at its end. */
  step(): void {
    const { snapshot, stepper } = this;
    if (this.isStill && !stepper.isMoving && this.cursor.deal !== snapshot.deal.number) {
      this.jump();
      this.update();
    } else if (stepper.place < (snapshot.timeline?.length ?? 0)) stepper.look(stepper.place + 1);
    else if (stepper.isMoving) this.deferred = () => this.step();
    else if (snapshot.can_step) {
      stepper.pause(true);
      this.act({ type: "step" });
    }
  }

  /** While held (a panel covers the felt), this view asks for no computer moves. */
  hold(isHeld: boolean): void {
    this.isHeld = isHeld;
    this.update();
  }

  /** Cuts short the rest on a finished trick or a moon. */
  hurry(): void {
    if (this.cursor.isFrozen || !["won", "queen", "moon"].includes(this.cursor.beat)) return;
    this.wake();
    this.update();
  }

  leaveSheet(): void {
    if (this.cursor.beat !== "sheet") return;
    this.begin(startOfDeal(this.snapshot));
    this.update();
  }

  close(): void {
    this.wake();
    this.link.close();
    this.stepper.close();
    this.onScene = () => {};
  }

  /** Moves come one at a time, on request, and each is shown at once. */
  private get isStill(): boolean {
    const { snapshot, stepper } = this;
    return (
      !stepper.isReplaying && (snapshot.paused || !!snapshot.mistake || isLookingBack(snapshot))
    );
  }

  private caughtUp(clearsFelt = false): Cursor {
    const { snapshot, isStill } = this;
    if (!isStill) return present(snapshot);
    const cursor = frozen(snapshot);
    return clearsFelt && cursor.beat === "won" ? { ...present(snapshot), isFrozen: true } : cursor;
  }

  private update(): void {
    const before = this.snapshot;
    const snapshot = expecting(this.link.snapshot, this.link.pending);
    this.snapshot = snapshot;
    const leap = leapBetween(before, snapshot);
    if (leap !== null) this.isCut = Math.abs(leap) > 1;
    const follows = snapshot.line === before.line || leap === 1;
    if (follows && leadsTo(snapshot, this.cursor)) this.follow();
    else this.jump(snapshot.your_turn && leap !== -1);
    if (this.cursor.beat === "sheet") this.waitAtSheet();
    while (this.timer === undefined) {
      const following = next(snapshot, this.cursor);
      if (!following) break;
      this.begin(following);
    }
    this.onScene(this.scene, false);
    const { deferred } = this;
    this.deferred = null;
    deferred?.();
    this.askForMove();
  }

  /** Someone who comes back to lead wants a clear felt, not the trick before. */
  private jump(clearsFelt = false): void {
    this.wake();
    this.isBrisk = false;
    this.cursor = this.caughtUp(clearsFelt);
    this.rest(BEATS.play);
    this.onScene(this.scene, true);
  }

  /** A still table skips to the latest move. Only the end of a deal is played out in full. */
  private follow(): void {
    const { snapshot, cursor } = this;
    // The coach speaks of a card, which must be in sight.
    const isSwept = cursor.beat === "lead" && backlog(snapshot, cursor) === 0 && !snapshot.mistake;
    if (this.isStill && cursor.deal === snapshot.deal.number && snapshot.phase !== "over") {
      const { beat, plays, taken } = this.caughtUp(isSwept);
      const isShown = beat === cursor.beat && plays === cursor.plays && taken === cursor.taken;
      if (isShown) this.cursor = { ...cursor, isFrozen: true };
      else this.jump();
    } else if (cursor.isFrozen) {
      this.cursor = { ...cursor, isFrozen: false };
      this.wake();
    }
  }

  private begin(cursor: Cursor): void {
    this.cursor = cursor;
    this.isCut = false;
    const behind = backlog(this.snapshot, cursor);
    if (behind > LONG_BACKLOG) this.isBrisk = true;
    else if (!next(this.snapshot, cursor) && !this.link.awaits("fast_forward")) {
      this.isBrisk = false;
    }
    this.rest(BEATS[cursor.beat]);
    this.onScene(this.scene, true);
  }

  /** A table that plays itself turns the page itself. */
  private waitAtSheet(): void {
    if (this.isStill || (isAttended(this.snapshot) && !this.stepper.isReplaying)) this.wake();
    else if (this.timer === undefined) this.rest(UNATTENDED_SHEET_MS, () => this.leaveSheet());
  }

  private askForMove(): void {
    const { snapshot, link, stepper } = this;
    if (snapshot.phase === "over") stepper.isReplaying = false;
    const isReady = this.timer === undefined && !this.isHeld && this.scene.isLive;
    if (!isReady || link.pending.length > 0 || link.health === "gone") return;
    if (stepper.isReplaying) {
      if (this.cursor.beat === "passing") this.rest(PASS_MS);
      stepper.replay();
    } else if (snapshot.computer_to_move && !snapshot.paused && this.advanced !== snapshot) {
      this.advanced = snapshot;
      this.act({ type: "advance" }, (receipt) => {
        // No receipt means that it was lost on the way, not refused, so it is worth asking again.
        if (!receipt) this.advanced = null;
      });
    }
  }

  private rest(milliseconds: number, then = () => this.update()): void {
    this.wake();
    if (milliseconds === 0) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.isCut = false;
      then();
    }, milliseconds / this.pace);
  }

  private wake(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
