import type { AskInspector, Inspection } from "../../connection/protocol";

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

/**
 * Where a clicker's key takes the panel's steps, or undefined to leave the key to the timeline.
 * A long search must not trap the clicker, so the keys walk only steps that have been entered:
 * by their own buttons, or by going back from a decision that Think has shown. A tree that opens
 * unfinished after Think is entered already. Going back from the first step leaves the steps.
 */
export function stepByClicker(
  { step, panel }: InspectorChoices,
  shown: Pick<Inspection, "step" | "last_step">,
  way: 1 | -1,
  isUnplayed: boolean,
): number | null | undefined {
  const last = shown.last_step;
  if (step === null) {
    if (!isUnplayed || last === 0) return undefined;
    if (way < 0) return shown.step > 0 ? 0 : undefined;
    return shown.step < last && panel !== "imagines" ? shown.step + 1 : undefined;
  }
  const next = Math.min(step, last) + way;
  if (last === 0 || next > last) return undefined;
  return next < 0 ? null : next;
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
