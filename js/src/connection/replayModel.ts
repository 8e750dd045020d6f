import type { Model } from "./link";
import { ModelEvents } from "./modelEvents";
import type { Message, Receipt, Snapshot } from "./protocol";
import type { ReplayInspector } from "./replayInspector";

/** Each position's snapshot, given as the fields in which it differs from the one before. */
export type SnapshotChanges = [Snapshot, ...Partial<Snapshot>[]];

/** Stands in for Python in an exported replay, where the only thing to change is the cursor. */
export class ReplayModel extends ModelEvents implements Model {
  private readonly positions: Snapshot[];
  readonly page: Model["page"];
  private shown: Snapshot;
  /** The options that the reader has chosen, which outlast a move of the cursor. */
  private readonly chosen: Partial<Snapshot> = { paused: true };
  private answering = Promise.resolve();

  constructor(
    [first, ...changes]: SnapshotChanges,
    cursor = 0,
    private readonly inspections: ReplayInspector | null = null,
  ) {
    super();
    this.page = inspections ? "inspected replay" : undefined;
    this.positions = [first];
    for (const change of changes) this.positions.push({ ...this.at(Infinity), ...change });
    this.shown = { ...this.at(cursor), revision: 0, line: 0, ...this.chosen };
  }

  get(): Snapshot {
    return this.shown;
  }

  /** The table expects its answers later and in order, as from a kernel. */
  send(message: Message): void {
    this.answering = this.answering.then(async () => {
      this.apply(message);
      const receipt: Receipt = { type: "receipt", id: message.id, revision: this.shown.revision };
      try {
        if (message.type === "inspect")
          receipt.answer = await this.inspections?.answer(message, this.shown);
      } catch {
        receipt.error = "This part of the file is damaged.";
      }
      this.emit("msg:custom", receipt);
    });
  }

  private apply(message: Message): void {
    const revision = this.shown.revision + 1;
    if (message.type === "look") {
      const position = this.at(message.cursor ?? Infinity);
      this.show({ ...position, revision, line: revision, ...this.chosen });
    } else if (message.type === "options") {
      this.show({ ...this.shown, ...Object.assign(this.chosen, message.options) });
    }
  }

  private at(cursor: number): Snapshot {
    const place = Math.max(0, Math.min(cursor, this.positions.length - 1));
    const { timeline, ...position } = this.positions[place] as Snapshot;
    return { ...position, timeline: timeline && { ...timeline, cursor: place } };
  }

  private show(snapshot: Snapshot): void {
    this.shown = snapshot;
    this.emit("change:_snapshot");
  }
}
