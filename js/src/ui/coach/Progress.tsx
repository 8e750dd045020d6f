import { useEffect, useState } from "preact/hooks";
import type { GradingProgress } from "../../connection/protocol";
import { Button } from "../common/Button";
import { countOf } from "../common/words";
import { useTable } from "../workspace/context";
import { Drawing } from "../workspace/Drawing";
import { useDrawing } from "../workspace/useAnswer";

/** What the person's choices have cost. Nothing is graded until they ask, or after they stop. */
export function Progress({ game }: { game: string }) {
  const { open } = useTable();
  const [grade, setGrading] = useState(false);
  const [round, setRound] = useState(0);
  const { answer, error, isWaiting, style } = useDrawing<GradingProgress>(
    { type: "progress", game, grade },
    [round],
  );
  useEffect(() => {
    if (!grade || isWaiting) return;
    if (answer?.is_grading) setRound(round + 1);
    else setGrading(false);
  }, [answer, isWaiting]);

  const [failure, setFailure] = useState<string | null>(null);
  useEffect(() => setFailure((old) => error ?? old), [error]);
  const { done = 0, total = 0 } = answer ?? {};
  return (
    <div class="improvement">
      <style>{style}</style>
      {answer?.html && <Drawing html={answer.html} onAct={(_, idea) => open("idea", idea)} />}
      {done < total && (
        <div class="review-progress">
          <label>
            {grade || done > 0
              ? `${done} of ${countOf(total, "deal")} graded`
              : `Are you improving? Grade your ${countOf(total, "deal")} to see.`}
            <progress value={done} max={total} />
          </label>
          <Button
            kind={grade ? "plain" : "primary"}
            label={grade ? "Stop" : "Grade"}
            onPress={() => {
              setFailure(null);
              setGrading(!grade);
            }}
          />
        </div>
      )}
      {(failure ?? answer?.note) && <p class="aside">{failure ?? answer?.note}</p>}
    </div>
  );
}
