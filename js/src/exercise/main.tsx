import { recoverFromLateStart } from "../lateStart";
import { mount } from "../mount";
import { Exercise } from "./Exercise";
import type { Model } from "./state";

export default {
  initialize: recoverFromLateStart,
  render: ({ model, el }: { model: Model; el: HTMLElement }) =>
    mount(el, "hearts-exercise", () => <Exercise model={model} />),
};
