import { useEffect, useState } from "preact/hooks";
import type { PracticePosition } from "../../connection/protocol";
import { Button } from "../common/Button";
import { Dialog } from "../workspace/Dialog";
import { useAnswer } from "../workspace/useAnswer";
import { PanelExercise } from "./PanelExercise";

/** The Practice panel. Python searches a little at a time, so this asks until it has a position. */
export function Practice() {
  const [round, setRound] = useState(0);
  const { answer, error, isWaiting } = useAnswer<PracticePosition>({ type: "practice" }, [round]);
  const askAgain = () => setRound(round + 1);
  useEffect(() => {
    if (answer && !answer.exercise && !isWaiting) askAgain();
  }, [answer, isWaiting]);

  if (error) return <Dialog size="small" title="Practice" subtitle={error} />;
  return (
    <Dialog
      size="sheet"
      title="Practice"
      subtitle={answer?.note ?? "Looking through your matches…"}
      staysOpen
      tools={<Button label="Next" shortcut="N" enabled={!!answer?.exercise} onPress={askAgain} />}
    >
      {answer && <PanelExercise key={answer.number} position={answer} />}
    </Dialog>
  );
}
