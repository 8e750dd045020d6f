import type { AskInspector } from "../../connection/protocol";

/** The inspector's panel, step and second opinion, as the viewer has chosen them. */
export type InspectorChoices = Required<Omit<AskInspector, "type" | "can_hint" | "has_style">>;

/** The choices that are reset for each new decision. */
export const PER_MOVE_DEFAULTS = { step: null, playing: false, branch: "", inside: false };
export const DEFAULT_CHOICES: InspectorChoices = {
  ...PER_MOVE_DEFAULTS,
  panel: "",
  rival: "",
  effort: null,
};

/** The choices after a control in the drawing is used. */
export function applyControl(
  choices: InspectorChoices,
  act: string,
  value: string,
): InspectorChoices {
  const changes: Record<string, Partial<InspectorChoices>> = {
    panel: { panel: value, playing: false },
    step: { step: Number(value), playing: false },
    auto: { step: Number(value), playing: !choices.playing },
    branch: { branch: value },
    rival: { rival: value, effort: null },
    effort: { effort: Number(value) },
    inside: { ...PER_MOVE_DEFAULTS, panel: "", inside: true },
    outside: { ...PER_MOVE_DEFAULTS, panel: "compare" },
    adopt: { ...DEFAULT_CHOICES, panel: choices.panel },
  };
  const leavesOpinion = act === "panel" && value === "compare" && choices.inside;
  return { ...choices, ...changes[act], ...(leavesOpinion && PER_MOVE_DEFAULTS) };
}

const FIRST_PAUSE_MS = 900;
const LEAST_PAUSE_MS = 90;
const SLOW_STEPS = 8;
const STEPS_AT_SPEED = 120;

/** Automatic stepping starts slowly, then speeds up so that any search ends in seconds. */
export function autoStepPace(
  stepsRun: number,
  lastStep: number,
): { pause: number; stride: number } {
  const pause = Math.max(
    LEAST_PAUSE_MS,
    FIRST_PAUSE_MS * 0.8 ** Math.max(0, stepsRun - SLOW_STEPS),
  );
  return { pause, stride: pause > LEAST_PAUSE_MS ? 1 : Math.ceil(lastStep / STEPS_AT_SPEED) };
}
