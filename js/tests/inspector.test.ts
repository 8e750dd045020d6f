import { expect, test } from "vitest";
import {
  applyControl,
  autoStepPace,
  DEFAULT_CHOICES,
  stepByClicker,
} from "../src/ui/inspector/choices";

test("a run takes single steps at first, and ends within a minute however long the search", () => {
  for (const last of [23, 1200, 99_999]) {
    let [step, steps, time] = [0, 0, 0];
    for (; step < last; steps++) {
      const { pause, stride } = autoStepPace(steps, last);
      if (steps < 8) expect(stride).toBe(1);
      [step, time] = [step + stride, time + pause];
    }
    expect(time).toBeLessThan(60_000);
  }
});

test("going back to Compare leaves the second opinion's panels, and keeps whom to ask", () => {
  const inside = applyControl(applyControl(DEFAULT_CHOICES, "rival", "treesearch"), "inside", "");
  const stepped = applyControl(inside, "step", "7");
  expect(stepped).toMatchObject({ inside: true, step: 7 });
  const back = applyControl(stepped, "panel", "compare");
  expect(back).toMatchObject({ inside: false, step: null, rival: "treesearch" });
});

test.each([
  // The panel, the step chosen, the step shown, the key, whether Think showed it, and the result.
  ["tree", null, 9, 1, true, undefined],
  ["tree", null, 9, -1, true, 0],
  ["tree", null, 9, -1, false, undefined],
  ["tree", null, 0, 1, true, 1],
  ["imagines", null, 0, 1, true, undefined],
  ["imagines", 3, 3, 1, false, 4],
  ["tree", 9, 9, 1, true, undefined],
  ["tree", 0, 0, -1, true, null],
] as const)("a clicker on %s, at %s of %i, going %i", (panel, step, at, way, isUnplayed, next) => {
  const choices = { ...DEFAULT_CHOICES, panel, step };
  expect(stepByClicker(choices, { step: at, last_step: 9 }, way, isUnplayed)).toBe(next);
});
