import type { Model } from "./link";
import { ModelEvents } from "./modelEvents";
import type { Message, Receipt, Snapshot } from "./protocol";

/** The data folder's files by name, each as export/browser_folder.py stores it. */
export type Files = Record<string, string>;
export type FileChanges = Record<string, { before: string | null; after: string }>;

/** The worker's second message. The first is the address of Pyodide's folder, with its slash. */
export interface WorkerSetup {
  /** A zip of the Python packages. */
  packages: Uint8Array<ArrayBuffer>;
  /** The settings that the worker hands to export/in_page.py. */
  setup: object;
  /** Null where the browser keeps none. */
  files: Files | null;
}

/** Any later message to the worker: the table's, as JSON, or files that another tab has stored. */
export type WorkerRequest = string | Files;

/** A message from the worker to the page. */
export type WorkerReport =
  | { type: "progress"; done: number; words: string }
  | { type: "failure"; stage: "runtime" | "table" | "expert"; cause: string }
  | { type: "held up"; isHeldUp: boolean }
  | { type: "files"; changes: FileChanges }
  | { type: "snapshot"; snapshot: Snapshot }
  | Receipt;

/** Stands in for anywidget's model, over a Session that runs in a web worker. */
export class WorkerModel extends ModelEvents implements Model {
  readonly page = "live";

  constructor(
    private readonly worker: Worker,
    private snapshot: Snapshot,
    private readonly beforeSending: () => void,
  ) {
    super();
    worker.addEventListener("message", ({ data }: MessageEvent<WorkerReport>) => {
      if (data.type === "receipt") this.emit("msg:custom", data);
      if (data.type !== "snapshot") return;
      this.snapshot = data.snapshot;
      this.emit("change:_snapshot");
    });
  }

  get(): Snapshot {
    return this.snapshot;
  }

  send(message: Message): void {
    this.beforeSending();
    this.worker.postMessage(JSON.stringify(message));
  }
}
