import { expect, test } from "vitest";
import { applyControl, autoStepPace, DEFAULT_CHOICES } from "../src/ui/inspector/choices";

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
