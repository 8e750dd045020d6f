import { ModelEvents } from "./modelEvents";
import type { Ballot, Card, ExerciseState, PhoneQuestion } from "./protocol";
import { Socket } from "./socket";

/** How long a vote may go unanswered before the connection is taken for dead. */
const PATIENCE_MS = 4000;

export interface PhoneState {
  exercise: ExerciseState;
  ballot: Ballot;
  /** A vote that the server has yet to count. */
  sending: Card[] | null;
  refusal: string | null;
  deadline: number | null;
}

/** This browser's secret name in one audience, by which it gets its vote back after a reload. */
function phoneId(code: string): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const key = `hearts-widget:phone:${code}`;
  try {
    if (!localStorage.getItem(key)) localStorage.setItem(key, fresh);
    return localStorage.getItem(key) ?? fresh;
  } catch {
    // With storage blocked, the tab's own history still outlives a reload.
    if (history.state?.[key] === undefined) history.replaceState({ [key]: fresh }, "");
    return history.state[key];
  }
}

const isSameMove = (one: Card[], other: Card[]) => `${one.toSorted()}` === `${other.toSorted()}`;

/** A phone's end of an audience. It repeats a vote until the server has answered it. */
export class PhoneModel extends ModelEvents {
  readonly socket: Socket<PhoneQuestion | Ballot>;
  /** Null until there is a question. */
  state: PhoneState | null = null;
  private question: PhoneQuestion | null = null;
  private watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(
    code: string,
    private readonly changed: () => void,
  ) {
    super();
    this.socket = new Socket(
      { token: code, phone: phoneId(code) },
      (message) => this.receive(message),
      () => {
        if (this.socket.status === "connected") this.sendVote();
        changed();
      },
    );
  }

  vote(cards: Card[]): void {
    if (!this.state) return;
    this.show({ ...this.state, sending: cards, refusal: null });
    this.sendVote();
  }

  private sendVote(): void {
    if (!this.state?.sending) return;
    this.socket.send({ type: "vote", poll: this.state.ballot.poll, cards: this.state.sending });
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => {
      if (this.state?.sending && this.socket.status === "connected") this.socket.retry();
    }, PATIENCE_MS);
  }

  private receive(message: PhoneQuestion | Ballot): void {
    if (message.type === "question") this.question = message;
    else if (message.poll === this.question?.poll) this.showBallot(message, this.question.exercise);
  }

  private showBallot(ballot: Ballot, exercise: ExerciseState): void {
    const old = this.state?.ballot.poll === ballot.poll ? this.state : null;
    const isAnswered = ballot.refusal !== null || isSameMove(old?.sending ?? [], ballot.vote);
    const isUnchanged = ballot.stage === old?.ballot.stage && ballot.played.length === 0;
    this.show({
      exercise,
      ballot,
      sending: isAnswered ? null : (old?.sending ?? null),
      refusal: old && (ballot.refusal ?? (isUnchanged ? old.refusal : null)),
      deadline: ballot.seconds_left === null ? null : Date.now() + 1000 * ballot.seconds_left,
    });
  }

  private show(state: PhoneState): void {
    this.state = state;
    this.emit("change");
    this.changed();
  }
}
