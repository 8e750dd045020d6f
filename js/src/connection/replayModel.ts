import type { Model } from "./link";
import { ModelEvents } from "./modelEvents";
import type { Message, Receipt, Snapshot, Timeline, TimelineBranch } from "./protocol";
import type { ReplayInspector } from "./replayInspector";

/** Each position's snapshot, given as the fields in which it differs from the one before. */
export type SnapshotChanges = [Snapshot, ...Partial<Snapshot>[]];

/** As export/replay_lines.py describes it. The first line has only an `id` and `branches`. */
export interface ReplayLine {
  id: number;
  branches: TimelineBranch[];
  /** The place in the list of the line whose positions it shares until `fork`. */
  parent?: number;
  fork?: number;
  changes?: SnapshotChanges;
}

function expand([first, ...changes]: SnapshotChanges): Snapshot[] {
  const positions = [first];
  for (const change of changes) positions.push({ ...(positions.at(-1) as Snapshot), ...change });
  return positions;
}

/** Stands in for Python in an exported replay, where only the line and the cursor can change. */
export class ReplayModel extends ModelEvents implements Model {
  /** Every position of each of `lines`. */
  private readonly positions: Snapshot[][] = [];
  private current = 0;
  readonly page: Model["page"];
  private shown: Snapshot;
  /** The options that the reader has chosen, which outlast a move of the cursor. */
  private readonly chosen: Partial<Snapshot> = { paused: true };
  private answering = Promise.resolve();

  constructor(
    changes: SnapshotChanges,
    private readonly lines: ReplayLine[],
    cursor = 0,
    private readonly inspections: ReplayInspector | null = null,
  ) {
    super();
    this.page = inspections ? "inspected replay" : undefined;
    for (const line of lines) {
      const shared = this.positions[line.parent ?? 0]?.slice(0, line.fork) ?? [];
      this.positions.push([...shared, ...expand(line.changes ?? changes)]);
    }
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
    const go = (cursor: number) =>
      this.show({ ...this.at(cursor), revision, line: revision, ...this.chosen });
    if (message.type === "look") go(message.cursor ?? Infinity);
    else if (message.type === "branch") {
      // A reader walks a line from where it parts, and not from its end.
      const branch = this.shown.timeline?.branches.find(({ id }) => id === message.branch);
      if (!branch) return;
      this.current = this.lines.findIndex(({ id }) => id === branch.id);
      go((branch.fork ?? 0) + 1);
    } else if (message.type === "options") {
      this.show({ ...this.shown, ...Object.assign(this.chosen, message.options) });
    }
  }

  private at(cursor: number): Snapshot {
    const positions = this.positions[this.current] ?? [];
    const { id, branches, fork = 0 } = this.lines[this.current] as ReplayLine;
    const place = Math.max(0, Math.min(cursor, positions.length - 1));
    const position = positions[place] as Snapshot;
    // A shared position has its parent's timeline, which only a very long match needs the deals of.
    const own = positions[Math.max(place, fork)]?.timeline as Timeline;
    const { deals } = place < (own.deals[0]?.start ?? 0) ? (position.timeline as Timeline) : own;
    return {
      ...position,
      study: id === 0 ? null : { is_at_limit: false },
      timeline: { ...own, deals, branches, cursor: place },
    };
  }

  private show(snapshot: Snapshot): void {
    this.shown = snapshot;
    this.emit("change:_snapshot");
  }
}
