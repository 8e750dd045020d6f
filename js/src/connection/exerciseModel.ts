import { ModelEvents } from "./modelEvents";
import type { AnswerKey, Card, ExerciseReply, ExerciseState } from "./protocol";

/** The part of anywidget's model that an exercise uses. */
export interface ExerciseModel extends Pick<ModelEvents, "on" | "off"> {
  get(name: "_exercise"): ExerciseState;
  get(name: "_reply"): ExerciseReply;
  send(message: { type: "answer"; cards: Card[] }): void;
}

/** Stands in for Python in an exported exercise, by looking each answer up. */
export class AnswerKeyModel extends ModelEvents implements ExerciseModel {
  private reply: ExerciseReply = {};

  constructor(private readonly key: AnswerKey) {
    super();
  }

  get(name: "_exercise"): ExerciseState;
  get(name: "_reply"): ExerciseReply;
  get(name: string): ExerciseState | ExerciseReply {
    return name === "_exercise" ? this.key.exercise : this.reply;
  }

  send({ cards }: { cards: Card[] }): void {
    const { marks, otherwise } = this.key;
    const mark = marks.find((each) => cards.every((card) => each.cards.includes(card)));
    this.reply = { mark: mark ?? { ...otherwise, cards } };
    queueMicrotask(() => this.emit("change:_reply"));
  }
}
