import { useEffect, useRef, useState } from "preact/hooks";
import type { ReviewProgress, Seat } from "../../connection/protocol";
import { Button } from "../common/Button";
import { useTable } from "../workspace/context";
import { Drawing } from "../workspace/Drawing";
import { useDrawing } from "../workspace/useAnswer";

/** The review pane. Python grades a little at a time, so this asks until done or stopped. */
export function Review() {
  const { snapshot, playback, open } = useTable();
  const [seat, setSeat] = useState<Seat | null>(null);
  const [deal, setDeal] = useState<number | null>(null);
  const [hindsight, setHindsight] = useState<number | null>(null);
  const [isStopped, setStopped] = useState(false);
  const [round, setRound] = useState(0);
  const [refusal, setRefusal] = useState<string | null>(null);
  const root = useRef<HTMLDivElement>(null);
  const askAgain = () => setRound((count) => count + 1);

  const { revision, reveal, curtain } = snapshot;
  const question = { type: "review", seat, deal, hindsight, grade: !isStopped } as const;
  const dependencies = [revision, reveal, round];
  const { answer, error, isWaiting, style } = useDrawing<ReviewProgress>(question, dependencies);
  const isUnfinished = !answer || answer.done < answer.total;

  useEffect(() => {
    if (answer && isUnfinished && !isStopped && !isWaiting) askAgain();
  }, [answer, isWaiting]);

  // The mistake that is being tried again stays in sight, as it grows to hold the verdict.
  useEffect(() => {
    if (!root.current?.closest(".beside")) return;
    root.current.querySelector(".mistake[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [answer?.html]);

  function onAct(act: string, value: string): void {
    setRefusal(null);
    if (act === "seat") setSeat(Number(value) as Seat);
    if (act === "hindsight") setHindsight(value === "" ? null : Number(value));
    if (act === "deal") {
      setDeal(Number(value));
      root.current?.querySelector("header")?.scrollIntoView({ block: "nearest" });
    }
    if (act !== "retry" && act !== "show") return;
    // On a narrow screen the table is above the list, and may be out of sight.
    root.current?.closest(".shell")?.querySelector(".table")?.scrollIntoView({ block: "nearest" });
    if (act === "show") {
      open("showMe", value);
      return;
    }
    playback.link
      .ask({ ...question, grade: false, has_style: true, retry: Number(value) })
      .then(askAgain, (failure: Error) => setRefusal(failure.message));
  }

  if (curtain !== null) return <p class="review-note">Lift the curtain to see your review.</p>;
  if (error) return <p class="review-note">{error}</p>;
  return (
    <div ref={root}>
      <style>{style}</style>
      {isUnfinished && (
        <div class="review-progress">
          <label>
            {answer ? `${answer.done} of ${answer.total} choices graded` : "Grading…"}
            <progress value={answer?.done ?? 0} max={answer?.total ?? 1} />
          </label>
          <Button label={isStopped ? "Go on" : "Stop"} onPress={() => setStopped(!isStopped)} />
        </div>
      )}
      {refusal && <p class="review-note">{refusal}</p>}
      {answer?.note && <p class="review-note">{answer.note}</p>}
      {answer && <Drawing html={answer.html} busy={isWaiting} onAct={onAct} />}
    </div>
  );
}
