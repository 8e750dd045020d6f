import { withCardsMarked } from "../cards/Face";
import { Button } from "../common/Button";
import { useTable } from "../workspace/context";
import { PanelButton } from "../workspace/Dialog";
import { wordsOf } from "./ideaWords";

export function CoachRemark() {
  const { snapshot, playback } = useTable();
  const { mistake } = snapshot;
  if (!mistake) return null;
  const lead = mistake.idea ? `${wordsOf(snapshot, mistake.idea).heading}. ` : "";
  const send = (type: "take_back" | "carry_on") => () => playback.link.send({ type });
  return (
    <div class="coach" role="alert">
      <p>
        <strong>{withCardsMarked(`${lead}${mistake.headline}`)}</strong>{" "}
        {withCardsMarked(mistake.why.slice(lead.length))}
      </p>
      <div class="coach-buttons">
        <Button kind="primary" icon="undo" label="Take it back" onPress={send("take_back")} />
        <PanelButton label="Show me" shortcut="W" opens="showMe" />
        <Button label="Play on" onPress={send("carry_on")} />
      </div>
    </div>
  );
}
