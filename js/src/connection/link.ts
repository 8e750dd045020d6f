import type { ModelEvents } from "./modelEvents";
import type { Intent, Message, Question, Receipt, Snapshot } from "./protocol";

/** The part of anywidget's model that the table uses. */
export interface Model extends Pick<ModelEvents, "on" | "off"> {
  /** Set by an exported page that has more than the usual replay. */
  readonly page?: "inspected replay" | "live";
  get(name: "_snapshot"): Snapshot;
  send(message: Message): void;
}

/** "silent": an answer is overdue. "gone": the kernel that held this table no longer exists. */
export type Health = "well" | "silent" | "gone";

const PATIENCE_MS = 2500;
const LONGEST_PING_GAP_MS = 30_000;

/** Called with the receipt once its snapshot has come too, or with nothing if it never will. */
export type OnSettled = (receipt?: Partial<Receipt>) => void;

interface SentIntent {
  id: string;
  intent: Intent;
  /** The revision that Python gave in this intent's receipt. */
  answeredAt?: number;
  settled?: OnSettled;
  receipt?: Partial<Receipt>;
}

function withName(snapshot: Snapshot, name: string): Snapshot {
  const { account_seat: seat, seats, finish } = snapshot;
  if (seat === null) return snapshot;
  const rename = (old: string, at: number) => (at === seat && old === "You" ? name : old);
  return {
    ...snapshot,
    seats: seats.map((each, at) => ({ ...each, name: rename(each.name, at) })),
    finish: finish && { ...finish, names: finish.names.map(rename) },
  };
}

/** One view's connection to Python: what it has asked, and whether the kernel is answering. */
export class Link {
  health: Health = "well";
  /** An intent that Python has held back, until the person agrees to what it would do. */
  warning: { text: string; intent: Intent } | null = null;
  private sent: SentIntent[] = [];
  private count = 0;
  /** Undefined until it has been asked for, and empty until the answer has come. */
  private accountName: string | undefined;
  private named: { from: Snapshot; snapshot: Snapshot } | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;
  private readonly prefix = Math.random().toString(36).slice(2, 10);
  private readonly listeners: Record<string, (message?: unknown) => void> = {
    "change:_snapshot": () => this.dropAnswered(),
    "msg:custom": (message) => this.receive(message as Partial<Receipt> | undefined),
    // Jupyter's own event for a restart or a lost connection; other hosts never send it.
    comm_live_update: () => this.checkKernelAfter(0),
  };

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
  ) {
    for (const [event, listener] of Object.entries(this.listeners)) model.on(event, listener);
    this.askAccountName();
  }

  /** Python's snapshot, with the account's name put in. A notebook saves only the former. */
  get snapshot(): Snapshot {
    const from = this.model.get("_snapshot");
    if (!this.accountName) return from;
    if (this.named?.from !== from)
      this.named = { from, snapshot: withName(from, this.accountName) };
    return this.named.snapshot;
  }

  get page(): Model["page"] {
    return this.model.page;
  }

  /** The intents that Python has not dealt with yet, oldest first. */
  get pending(): Intent[] {
    return this.sent.map(({ intent }) => intent);
  }

  isAwaiting(...types: Intent["type"][]): boolean {
    return this.pending.some(({ type }) => types.includes(type));
  }

  ask<Answer>(question: Question): Promise<Answer> {
    return new Promise((resolve, reject) =>
      this.send(question, (receipt) => {
        if (receipt?.answer !== undefined) resolve(receipt.answer as Answer);
        else reject(new Error(receipt?.error ?? "The kernel did not answer."));
      }),
    );
  }

  send(intent: Intent, settled?: OnSettled): void {
    const id = `${this.prefix}-${++this.count}`;
    if (this.sent.length === 0) this.checkKernelAfter(PATIENCE_MS);
    this.sent.push({ id, intent, settled });
    try {
      this.model.send({ ...intent, id });
    } catch {
      this.drop(() => true);
      this.health = "gone";
    }
    this.changed();
  }

  answerWarning(isAgreed: boolean): void {
    const intent = this.warning?.intent;
    this.warning = null;
    const now = intent && "revision" in intent && { revision: this.snapshot.revision };
    if (intent && isAgreed) this.send({ ...intent, ...now, confirmed: true });
    else this.changed();
  }

  close(): void {
    clearTimeout(this.watchdog);
    for (const [event, listener] of Object.entries(this.listeners)) this.model.off(event, listener);
  }

  /** Nothing waits for the answer, so a busy kernel is not reported on its account. */
  private askAccountName(): void {
    const isWanted = typeof this.model.get("_snapshot")?.account_seat === "number" && !this.page;
    if (!isWanted || this.accountName !== undefined) return;
    this.accountName = "";
    try {
      this.model.send({ type: "account_name", id: `${this.prefix}-name` });
    } catch {
      // With no kernel, the seat stays "You".
    }
  }

  private receive(receipt: Partial<Receipt> | undefined): void {
    if (receipt?.id === `${this.prefix}-name` && typeof receipt.answer === "string") {
      this.accountName = receipt.answer;
      this.changed();
    }
    const answered = this.sent.find(({ id }) => id === receipt?.id);
    if (receipt?.type !== "receipt" || !answered) return;
    answered.receipt = receipt;
    if (receipt.confirm) this.warning = { text: receipt.confirm, intent: answered.intent };
    // Messages are handled in order, so an earlier one with no receipt was lost on the way.
    for (const sent of this.sent.slice(0, this.sent.indexOf(answered) + 1)) {
      sent.answeredAt ??= receipt.revision ?? 0;
    }
    this.health = "well";
    this.checkKernelAfter(PATIENCE_MS);
    this.dropAnswered();
  }

  private dropAnswered(): void {
    this.askAccountName();
    const { revision } = this.snapshot;
    this.drop(({ answeredAt = Infinity }) => answeredAt <= revision);
    this.changed();
  }

  private drop(isDone: (sent: SentIntent) => boolean): void {
    const done = this.sent.filter(isDone);
    this.sent = this.sent.filter((sent) => !done.includes(sent));
    for (const { settled, receipt } of done) settled?.(receipt);
  }

  /** A busy kernel and a dead one are equally quiet; only sending to a dead one throws. */
  private checkKernelAfter(delay: number): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => {
      const overdue = delay > 0 && this.sent.length > 0;
      if (delay > 0 && !overdue) return;
      if (overdue) this.health = "silent";
      this.send({ type: "ping" });
      this.checkKernelAfter(Math.min(Math.max(delay * 1.5, PATIENCE_MS), LONGEST_PING_GAP_MS));
    }, delay);
  }
}
