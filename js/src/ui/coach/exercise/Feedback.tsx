import { useRef, useState } from "preact/hooks";
import type { ExerciseMark } from "../../../connection/protocol";
import type { Badges, BoardOptions } from "../../board/context";
import { withCardsMarked } from "../../cards/Face";
import { Button } from "../../common/Button";
import { classes } from "../../common/words";

const SIGNS = { right: "m5 13 5 5 9-11", wrong: "m7 7 10 10M17 7 7 17", unmarked: "M6 12h12" };

/** A ring for each card of the best move and of a wrong answer, and a badge for each cost. */
export function cardFeedback({ cards, best, is_right, costs }: ExerciseMark) {
  const verdicts: BoardOptions["verdicts"] = {};
  if (is_right === false) for (const card of cards) verdicts[card] = "wrong";
  for (const card of is_right ? cards : best) verdicts[card] = "right";
  const badges: Badges = {};
  for (const [card, cost] of Object.entries(costs)) {
    const text = cost === 0 ? "0" : `+${cost.toFixed(cost < 10 ? 1 : 0)}`;
    const description = `${cost} points behind the coach’s choice`;
    badges[card] = { text, description, tone: "plain" };
  }
  return { verdicts, badges };
}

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
