import { useEffect, useState } from "preact/hooks";
import type { PracticePosition } from "../../connection/protocol";
import { Button } from "../common/Button";
import { useTable } from "../workspace/context";
import { Dialog, PanelButton } from "../workspace/Dialog";
import { useAnswer } from "../workspace/useAnswer";
import { ideasOf, wordsOf } from "./ideaWords";
import { PanelExercise } from "./PanelExercise";

/** With other card values, Python looks for a position in one deal each time that it is asked. */
const MOST_DEALS_SEARCHED = 300;

/** Help's buttons that open each idea's page. */
export function IdeaList() {
  const { snapshot, open } = useTable();
  return (
    <div>
      <h3>Ideas</h3>
      <p class="entry">Hints and the coach are put in these terms. Each has a short lesson.</p>
      <div class="idea-list">
        {ideasOf(snapshot).map((idea) => (
          <Button label={wordsOf(snapshot, idea).heading} onPress={() => open("idea", idea)} />
        ))}
      </div>
    </div>
  );
}

export function IdeaPage() {
  const { snapshot, subject } = useTable();
  const idea = subject as string;
  const words = wordsOf(snapshot, idea);
  // Only the host has a kernel to mark an answer.
  const isHost = snapshot.role === "host";
  const [round, setRound] = useState(0);
  const { answer, error, isWaiting } = useAnswer<PracticePosition>(
    isHost ? { type: "idea", name: idea } : null,
    [round],
  );
  const isLooking = round < MOST_DEALS_SEARCHED;
  useEffect(() => {
    if (answer && !answer.exercise && !isWaiting && !error && isLooking) setRound(round + 1);
  }, [answer, isWaiting]);
  const lesson = <p class="entry">{words.lesson}</p>;
  const status = isLooking
    ? "Finding a position to try…"
    : "No clear position turned up in this game.";
  return (
    <Dialog
      size={isHost ? "sheet" : "medium"}
      title={words.heading}
      staysOpen={isHost}
      tools={<PanelButton label="All ideas" opens="help" />}
    >
      {answer?.exercise ? <PanelExercise position={answer}>{lesson}</PanelExercise> : lesson}
      {isHost && !answer?.exercise && <p class="aside">{error ?? status}</p>}
    </Dialog>
  );
}
