/** A guest's or a phone's WebSocket, kept alive. src/hearts_widget/guests/connection.py is the other end. */
import type { DisconnectReason as AnyReason } from "./protocol";

/** Why a connection ended for good. "silent" is left out, since the socket then reconnects. */
export type DisconnectReason = Exclude<AnyReason, "silent">;

/** "lost" means "reconnecting" for so long that the table may be gone. */
export type Status = "connecting" | "connected" | "reconnecting" | "lost" | DisconnectReason;

type OwnFrame = { type: "heartbeat" } | { type: "farewell"; why: AnyReason };

/** How long a silence means that the connection is dead: three of the server's heartbeats. */
const SILENCE_MS = 15_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const TRIES_UNTIL_LOST = 6;

export class Socket<Message extends { type: string }> {
  status: Status = "connecting";
  private socket: WebSocket | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private tries = 0;

  constructor(
    private readonly hello: { token: string; phone?: string },
    private readonly onMessage: (message: Message) => void,
    private readonly onStatus: () => void,
  ) {
    const hurry = () => {
      if (!this.socket && ["reconnecting", "lost"].includes(this.status)) this.connect();
    };
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", hurry);
  }

  connect(): void {
    this.closeSocket();
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.socket = socket;
    socket.onopen = () => this.send({ type: "hello", ...this.hello });
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => this.retry();
    this.schedule(SILENCE_MS, () => this.retry());
  }

  /** What is sent while the line is down is lost: by its return the position may have changed. */
  send(message: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  private receive(frame: OwnFrame): void {
    this.schedule(SILENCE_MS, () => this.retry());
    if (frame.type === "heartbeat") this.send(frame);
    else if (frame.type !== "farewell") {
      this.tries = 0;
      this.onMessage(frame as Message);
      this.setStatus("connected");
    } else if (frame.why === "silent") this.retry();
    else {
      this.closeSocket();
      this.setStatus(frame.why);
    }
  }

  /** Gives up this connection, and opens another after a pause. */
  retry(): void {
    this.closeSocket();
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.tries++, LONGEST_RETRY_MS);
    // A hall of phones that lost the network together must not come back all at once.
    this.schedule(pause * (0.5 + Math.random()), () => this.connect());
    this.setStatus(this.tries > TRIES_UNTIL_LOST ? "lost" : "reconnecting");
  }

  private closeSocket(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private schedule(milliseconds: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }

  private setStatus(status: Status): void {
    if (status === this.status) return;
    this.status = status;
    this.onStatus();
  }
}
