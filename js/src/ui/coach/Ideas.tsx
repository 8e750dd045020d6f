import LESSONS from "../../../../src/hearts_widget/players/ideas/lessons.json";
import type { PracticePosition } from "../../connection/protocol";
import { Button } from "../common/Button";
import { capitalise } from "../common/words";
import { useTable } from "../workspace/context";
import { Dialog, PanelButton } from "../workspace/Dialog";
import { useAnswer } from "../workspace/useAnswer";
import { PanelExercise } from "./PanelExercise";

type Idea = keyof typeof LESSONS;

/** Help's buttons that open each idea's page. */
export function IdeaList() {
  const { snapshot, open } = useTable();
  const hasJack = snapshot.rules.jack_of_diamonds;
  const ideas = Object.keys(LESSONS).filter((idea) => hasJack || !idea.endsWith("the jack"));
  return (
    <div>
      <h3>Ideas</h3>
      <p class="entry">Hints and the coach are put in these terms. Each has a short lesson.</p>
      <div class="idea-list">
        {ideas.map((idea) => (
          <Button label={capitalise(idea)} onPress={() => open("idea", idea)} />
        ))}
      </div>
    </div>
  );
}

export function IdeaPage() {
  const { snapshot, subject } = useTable();
  const idea = subject as Idea;
  // Only the host has a kernel to mark an answer.
  const isHost = snapshot.role === "host";
  const { answer, error } = useAnswer<PracticePosition>(
    isHost ? { type: "idea", name: idea } : null,
  );
  const lesson = <p class="entry">{LESSONS[idea]}</p>;
  return (
    <Dialog
      size={isHost ? "sheet" : "medium"}
      title={capitalise(idea)}
      staysOpen={isHost}
      tools={<PanelButton label="All ideas" opens="help" />}
    >
      {answer ? <PanelExercise position={answer}>{lesson}</PanelExercise> : lesson}
      {error && <p class="aside">{error}</p>}
    </Dialog>
  );
}
