import { Button } from "../common/Button";
import { Choices } from "../common/fields";
import { isOnGuestPage, isYou } from "../common/seats";
import { CommandButton } from "../workspace/commands";
import { useTable } from "../workspace/context";
import { Dialog, PanelButton } from "../workspace/Dialog";
import { useOptions } from "../workspace/options";

const SPEEDS = [0.5, 1, 2, 4];
const VIEWS = ["timeline", "inspector", "review", "room", "reveal", "full"] as const;

export function Menu() {
  const { snapshot, playback, geometry, open, close } = useTable();
  const [{ speed }, set] = useOptions();
  const isOver = snapshot.phase === "over";
  const isHost = snapshot.role === "host";
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);

  function newMatch(): void {
    if (!isOver || snapshot.study) open("newMatch");
    else {
      playback.act({ type: "new_match" });
      close();
    }
  }

  return (
    <Dialog size="menu" title="Menu">
      <div>
        <CommandButton name="ownMatch" kind="item" after={close} />
        {isHost && !snapshot.past_match && (
          <Button kind="item" icon="fresh" label="New match" first onPress={newMatch} />
        )}
        {isHost && <PanelButton kind="item" icon="pen" label="Enter a game" opens="editor" />}
        <PanelButton kind="item" icon="options" label="Options" opens="options" />
        {isHost && !playback.link.page && !snapshot.past_match && (
          <PanelButton kind="item" icon="invite" label="Invite" opens="invite" />
        )}
        {isHost && (
          <PanelButton kind="item" icon="statistics" label="Statistics" opens="statistics" />
        )}
        {isHost && snapshot.keeps_statistics && (
          <PanelButton kind="item" icon="past" label="Past matches" opens="pastMatches" />
        )}
        {isHost && snapshot.keeps_statistics && (
          <PanelButton kind="item" icon="practice" label="Practice" opens="practice" />
        )}
        {(isHost || isYou(snapshot)) && !snapshot.past_match && !snapshot.entered && (
          <PanelButton
            kind="item"
            icon="resign"
            label="Resign"
            opens="resign"
            enabled={isYou(snapshot) && !isOver}
          />
        )}
        {snapshot.role === "guest" && (
          <PanelButton kind="item" icon="leave" label="Leave" opens="leave" />
        )}
      </div>
      <div>
        {geometry.isTiny && (
          <PanelButton kind="item" icon="scores" label="Scores" shortcut="S" opens="scores" />
        )}
        {VIEWS.map((name) => (
          <CommandButton name={name} kind="item" after={close} />
        ))}
        <CommandButton name="note" kind="item" />
        <PanelButton kind="item" icon="help" label="Help" shortcut="?" opens="help" />
      </div>
      {!isOnGuestPage(snapshot) && (
        <Choices
          label="Speed"
          value={speed}
          choices={speeds.map((each) => [each, `${each === 0.5 ? "½" : +each.toFixed(2)}×`])}
          onChange={(chosen) => set({ speed: chosen })}
        />
      )}
    </Dialog>
  );
}
