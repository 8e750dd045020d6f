import { useLayoutEffect, useState } from "preact/hooks";
import type { ExerciseModel } from "../connection/exerciseModel";
import { recoverFromLateStart } from "../connection/lateStart";
import { showIfNoKernel } from "../connection/noKernel";
import type { Card } from "../connection/protocol";
import { Exercise } from "../ui/coach/exercise/Exercise";
import { mount } from "./mount";

function ExerciseWidget({ model }: { model: ExerciseModel }) {
  const [reply, setReply] = useState(model.get("_reply"));
  useLayoutEffect(() => {
    const listener = () => setReply(model.get("_reply"));
    model.on("change:_reply", listener);
    return () => model.off("change:_reply", listener);
  }, []);
  const onAnswer = (cards: Card[]) => model.send({ type: "answer", cards });
  return <Exercise exercise={model.get("_exercise")} reply={reply} onAnswer={onAnswer} />;
}

export default {
  initialize: recoverFromLateStart,
  render: ({ model, el }: { model: ExerciseModel; el: HTMLElement }) =>
    showIfNoKernel(model, el)
      ? undefined
      : mount(el, "hearts-exercise", () => <ExerciseWidget model={model} />),
};
