import type { AskInspector, Inspection, Snapshot } from "./protocol";

interface Step {
  step: number;
  html: string;
}

/** One move's drawings, as export/inspections.py records them. */
export interface MoveDrawings {
  badges: Inspection["badges"];
  /** The panel that opens first. */
  first: string;
  /** Each panel's steps, in order. Of a long search only some are kept. */
  panels: Record<string, Step[]>;
}

export interface InspectorParts {
  style: string;
  /** What is said in place of a move's drawings. */
  messages: Record<"start" | "hidden" | "person" | "unrecorded", string>;
}

/** Answers the inspector from drawings that were made when the replay was exported. */
export class ReplayInspector {
  constructor(
    private readonly common: InspectorParts,
    private readonly drawingsOf: (move: number) => Promise<MoveDrawings>,
  ) {}

  async answer(asked: AskInspector, { focus }: Snapshot): Promise<Inspection> {
    const { style, messages } = this.common;
    const blank = { style, move: null, badges: {}, step: 0, last_step: 0, intents: {} };
    if (!focus) return { ...blank, html: messages.start };
    if (focus.kind === "person" || focus.kind === "unrecorded") {
      return { ...blank, html: messages[focus.kind] };
    }
    if (!focus.open) return { ...blank, html: messages.hidden };
    const { badges, first, panels } = await this.drawingsOf(focus.move);
    const steps = panels[asked.panel ?? ""] ?? panels[first] ?? [];
    const shown = nearest(steps, asked.step ?? 0);
    return { ...blank, ...shown, badges, move: focus.move, last_step: steps.at(-1)?.step ?? 0 };
  }
}

/** The kept step that is nearest, with its buttons leading to its kept neighbours. */
function nearest(steps: Step[], wanted: number): Step {
  const distances = steps.map(({ step }) => Math.abs(step - wanted));
  const place = distances.indexOf(Math.min(...distances));
  const { step, html } = steps[place] as Step;
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const [label, way] of Object.entries({ "One back": -1, "One on": 1 })) {
    const button = template.content.querySelector(`[aria-label="${label}"]`);
    button?.setAttribute("data-value", `${steps[place + way]?.step ?? step}`);
  }
  return { step, html: template.innerHTML };
}
