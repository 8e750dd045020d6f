import { useRef, useState } from "preact/hooks";
import type { ExerciseMark } from "../../../connection/protocol";
import { withCardsMarked } from "../../cards/Face";
import { Button } from "../../common/Button";
import { classes } from "../../common/words";

const SIGNS = { right: "m5 13 5 5 9-11", wrong: "m7 7 10 10M17 7 7 17", unmarked: "M6 12h12" };

export function Feedback({ mark }: { mark: ExerciseMark }) {
  const line = useRef<HTMLElement>(null);
  const [label, setLabel] = useState("Copy");
  const verdict = mark.is_right === null ? "unmarked" : mark.is_right ? "right" : "wrong";

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(mark.line ?? "");
      setLabel("Copied");
    } catch {
      // A page served over plain HTTP has no clipboard.
      if (line.current) getSelection()?.selectAllChildren(line.current);
      setLabel("Copy by hand");
    }
  }

  return (
    <div class={classes("ex-feedback", verdict !== "wrong" && `ex-${verdict}`)}>
      <span class="ex-sign" aria-hidden="true">
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d={SIGNS[verdict]} />
        </svg>
      </span>
      <h3>{withCardsMarked(mark.headline)}</h3>
      {mark.explanation.split("\n").map((part) => (
        <p dir="auto">{withCardsMarked(part)}</p>
      ))}
      {Object.keys(mark.costs).length > 1 && (
        <p class="ex-soft">Each card shows how many points it is behind the coach’s choice.</p>
      )}
      {mark.line === null && (
        <p class="ex-soft ex-paste">
          To hand an answer in, give this exercise a name first, as in{" "}
          <code>first = Exercise(…)</code>
        </p>
      )}
      {mark.line && (
        <div class="ex-paste">
          <span class="ex-soft">To hand it in, paste into a cell:</span>
          <code ref={line}>{mark.line}</code>
          <Button label={label} onPress={copy} />
        </div>
      )}
    </div>
  );
}
