import type { Model } from "./link";
import { ModelEvents } from "./modelEvents";
import type { Message, Receipt, Snapshot } from "./protocol";
import { Socket } from "./socket";

type TableMessage = Receipt | { type: "snapshot"; snapshot: Snapshot };

/** Stands in for anywidget's model, so that a guest runs the very same widget.js. */
export class GuestModel extends ModelEvents implements Model {
  readonly socket: Socket<TableMessage>;
  snapshot: Snapshot | null = null;
  /** The options that this guest has chosen. They never reach the kernel. */
  private readonly chosen: Partial<Snapshot> = { sounds: false };

  constructor(
    token: string,
    private readonly changed: () => void,
  ) {
    super();
    this.socket = new Socket(
      { token },
      (message) => this.receive(message),
      () => {
        // The table then pings, and so learns which of its intents were lost on the way.
        if (this.socket.status === "connected") this.emit("comm_live_update");
        changed();
      },
    );
  }

  get(): Snapshot {
    return this.snapshot as Snapshot;
  }

  send(message: Message): void {
    if (message.type !== "options") {
      this.socket.send(message);
      return;
    }
    Object.assign(this.chosen, message.options);
    this.receive({ type: "snapshot", snapshot: this.get() });
    // Receipts must come back in order, so this one goes round by the server too.
    this.socket.send({ type: "ping", id: message.id });
  }

  private receive(message: TableMessage): void {
    if (message.type === "receipt") this.emit("msg:custom", message);
    else {
      this.snapshot = { ...message.snapshot, ...this.chosen };
      this.emit("change:_snapshot");
      this.changed();
    }
  }
}
