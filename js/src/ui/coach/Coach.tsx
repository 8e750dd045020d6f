import { withCardsMarked } from "../cards/Face";
import { Button } from "../common/Button";
import { capitalised } from "../common/words";
import { useTable } from "../workspace/context";

export function Coach() {
  const { snapshot, director, open } = useTable();
  const { mistake } = snapshot;
  if (!mistake) return null;
  const lead = mistake.idea ? `${capitalised(mistake.idea)}. ` : "";
  const send = (type: "take_back" | "carry_on") => () => director.link.send({ type });
  return (
    <div class="coach" role="alert">
      <p>
        <strong>{withCardsMarked(`${lead}${mistake.headline}`)}</strong>{" "}
        {withCardsMarked(mistake.why.slice(lead.length))}
      </p>
      <div class="coach-buttons">
        <Button kind="primary" icon="undo" label="Take it back" onPress={send("take_back")} />
        <Button label="Show me" shortcut="W" onPress={() => open("showing")} />
        <Button label="Play on" onPress={send("carry_on")} />
      </div>
    </div>
  );
}
