import type { Intent, Snapshot, TimelineBranch } from "../../connection/protocol";
import { cardText } from "../cards/card";
import { withCardsMarked } from "../cards/Face";
import { Button } from "../common/Button";
import { youOrName } from "../common/seats";
import { isLookingBack, stageName } from "../playback/timeline";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";

function describe(snapshot: Snapshot, branch: TimelineBranch): [string, string] {
  const { kind, id, mover, card } = branch;
  const where = `deal ${branch.deal}, ${stageName(branch.trick)}`;
  if (kind === "record") return ["The match as played", `It stands at ${where}`];
  if (mover === null) return [`Line ${id}: another match`, `Left at ${where}`];
  const move = card ? `played ${cardText(card)}` : "passed other cards";
  return [
    `Line ${id}: ${youOrName(snapshot, mover, "you")} ${move}`,
    `${kind === "study" ? "A study" : "Taken back"} from ${where}`,
  ];
}

function subtitleFor({ role, study, past_match }: Snapshot): string {
  if (role !== "host") return study ? "You are in a study." : "This is the match as played.";
  if (!study)
    return "A different move at an earlier point starts a study, and leaves the match as it is.";
  const unless = past_match ? "" : ", unless you replace it";
  return `You are in a study. The match as played is untouched${unless}.`;
}

/** The panel that lists the other lines of play, and offers to start a new one. */
export function Lines() {
  const { snapshot, playback, close } = useTable();
  const branches = snapshot.timeline?.branches ?? [];
  const go = (intent: Intent) => () => {
    playback.link.send(intent);
    close();
  };
  const isHost = snapshot.role === "host";
  const isBehind = isLookingBack(snapshot);
  return (
    <Dialog
      title="Lines of play"
      subtitle={subtitleFor(snapshot)}
      actions={
        isHost &&
        (isBehind || snapshot.study) && (
          <>
            {snapshot.study && !snapshot.past_match && !snapshot.entered && (
              <Button label="Make this study the match" onPress={go({ type: "keep_study" })} />
            )}
            {isBehind && <Button label="Play on from here" onPress={go({ type: "play_on" })} />}
          </>
        )
      }
    >
      {branches.length > 0 && (
        <ul class="lines">
          {branches.map((branch, index) => {
            const [title, detail] = describe(snapshot, branch);
            return (
              <li key={branch.id}>
                <p>
                  <b>{withCardsMarked(title)}</b>
                  <small>{detail}</small>
                  {branch.note && <q dir="auto">{branch.note}</q>}
                </p>
                <Button
                  kind={index === 0 ? "primary" : "plain"}
                  label={isHost ? "Go back" : "Show"}
                  first={index === 0}
                  onPress={go({ type: "branch", branch: branch.id })}
                />
              </li>
            );
          })}
        </ul>
      )}
      {isHost && (
        <p class="aside">
          {snapshot.saving
            ? "Studies and the other lines are saved with the match."
            : playback.link.page
              ? "This page does not save your lines."
              : "This table saves nothing by itself. To keep its lines and notes, use game.save(path)."}
        </p>
      )}
    </Dialog>
  );
}
