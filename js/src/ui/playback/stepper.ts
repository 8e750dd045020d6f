import type { Link } from "../../connection/link";
import { hasOnlyComputers } from "../common/seats";
import { clamp, isLookingBack } from "./timeline";

/** How long a dragging pointer must rest before the position under it is worth a question. */
const SCRUB_REST_MS = 150;

/** Moves the timeline's cursor. One request is under way at a time, and the latest aim wins. */
export class Stepper {
  /** The recorded moves are being shown one after another. */
  isReplaying = false;
  private aim: number | null = null;
  private scrubbing: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly link: Link,
    private readonly changed: () => void,
  ) {}

  /** Where the cursor is, or is about to be. */
  get place(): number {
    return this.aim ?? this.link.snapshot.timeline?.cursor ?? 0;
  }

  /** Whether the cursor is still on its way, so that the position shown will soon change. */
  get isMoving(): boolean {
    return this.aim !== null || this.scrubbing !== undefined;
  }

  get isRunning(): boolean {
    const { snapshot } = this.link;
    return this.isReplaying || !((snapshot.paused && this.willBePaused) || isLookingBack(snapshot));
  }

  /** Whether the table will be paused once Python has answered all that was sent. */
  private get willBePaused(): boolean {
    const asked = this.link.pending.flatMap((sent) =>
      sent.type === "options" ? (sent.options.paused ?? []) : [],
    );
    return Boolean(asked.at(-1) ?? this.link.snapshot.paused);
  }

  look(place: number): void {
    const { snapshot } = this.link;
    this.isReplaying = false;
    // With nobody to wait for, the match would run away as soon as the cursor touched its end.
    if (hasOnlyComputers(snapshot) && place < (snapshot.timeline?.length ?? 0)) this.pause(true);
    this.aimAt(place);
  }

  scrub(place: number): void {
    clearTimeout(this.scrubbing);
    this.scrubbing = setTimeout(() => {
      this.scrubbing = undefined;
      this.changed();
    }, SCRUB_REST_MS);
    this.look(place);
  }

  /** Playing from an earlier point shows the recorded moves, and then goes on with the match. */
  run(on: boolean): void {
    const isBehind = isLookingBack(this.link.snapshot);
    this.isReplaying = on && isBehind;
    if (!isBehind) this.pause(!on);
    this.changed();
  }

  /** Shows the next recorded move, or goes on with the match after the last. */
  replay(): void {
    if (isLookingBack(this.link.snapshot)) this.aimAt(this.place + 1);
    else this.run(true);
  }

  pause(paused: boolean): void {
    if (this.link.snapshot.role !== "host" || paused === this.willBePaused) return;
    this.link.send({ type: "options", options: { paused } });
  }

  close(): void {
    clearTimeout(this.scrubbing);
  }

  private aimAt(place: number): void {
    const aim = clamp(place, 0, this.link.snapshot.timeline?.length ?? 0);
    const isUnderWay = this.aim !== null;
    if (aim !== this.place) {
      this.aim = aim;
      if (!isUnderWay) this.request(aim);
    }
    this.changed();
  }

  private request(cursor: number): void {
    const isEnd = cursor === this.link.snapshot.timeline?.length;
    this.link.send({ type: "look", cursor: isEnd ? null : cursor }, (receipt) => {
      if (!receipt) this.isReplaying = false;
      if (receipt && this.aim !== null && this.aim !== cursor) this.request(this.aim);
      else this.aim = null;
    });
  }
}
