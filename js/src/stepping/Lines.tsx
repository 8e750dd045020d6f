import { cardText } from "../cards/card";
import { Dialog } from "../panels/Dialog";
import type { Branch, Intent } from "../protocol";
import { Button } from "../table/Button";
import { useTable } from "../table/context";
import { withCardsMarked } from "../table/Prompt";
import { counted } from "../words";
import { isLookingBack, stageName } from "./places";

function describe({ fork, length, deal, trick, card }: Branch): [string, string] {
  const where = `deal ${deal}, ${stageName(trick)}`;
  if (fork === null) return ["Another match", `Left at ${where}`];
  const title = card ? `The line with ${cardText(card)}` : "The line with another pass";
  return [title, `From ${where} · ${counted(length - fork, "move")}`];
}

/** The lines that were left, and the way to start another. */
export function Lines() {
  const { snapshot, director, close } = useTable();
  const branches = snapshot.timeline?.branches ?? [];
  function go(intent: Intent): void {
    director.link.send(intent);
    close();
  }
  return (
    <Dialog
      title="Lines of play"
      subtitle="A different move at an earlier point starts a new line. The one you leave is kept."
      actions={
        isLookingBack(snapshot) && (
          <>
            <p class="aside">Let everyone choose afresh:</p>
            <Button label="Play on from here" onPress={() => go({ type: "play_on" })} />
          </>
        )
      }
    >
      {branches.length > 0 && (
        <ul class="lines">
          {branches.map((branch, index) => {
            const [title, detail] = describe(branch);
            return (
              <li key={branch.id}>
                <p>
                  <b>{withCardsMarked(title)}</b>
                  <small>{detail}</small>
                </p>
                <Button
                  kind={index === 0 ? "primary" : "plain"}
                  label="Go back"
                  first={index === 0}
                  onPress={() => go({ type: "branch", branch: branch.id })}
                />
              </li>
            );
          })}
        </ul>
      )}
    </Dialog>
  );
}
