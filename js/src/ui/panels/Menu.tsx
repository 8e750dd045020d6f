import { Button } from "../common/Button";
import { Choices, Switch } from "../common/fields";
import { isVisiting, isYou } from "../common/seats";
import { CommandButton } from "../workspace/commands";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";
import { useOptions } from "../workspace/useOptions";

const SPEEDS = [0.5, 1, 2, 4];
const VIEWS = ["timeline", "inspector", "review", "reveal", "full"] as const;

export function Menu() {
  const { snapshot, director, open, close } = useTable();
  const [{ speed, sounds }, set] = useOptions();
  const isOver = snapshot.phase === "over";
  const isHost = snapshot.role === "host";
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);

  function newMatch(): void {
    if (!isOver || snapshot.study) open("newMatch");
    else {
      director.act({ type: "new_match" });
      close();
    }
  }

  return (
    <Dialog size="menu" title="Menu">
      {isHost && (
        <>
          <Button kind="item" icon="fresh" label="New match" first onPress={newMatch} />
          <Button kind="item" icon="options" label="Options" onPress={() => open("options")} />
          {!director.link.page && (
            <Button kind="item" icon="invite" label="Invite" onPress={() => open("invite")} />
          )}
          <Button
            kind="item"
            icon="statistics"
            label="Statistics"
            onPress={() => open("statistics")}
          />
          {snapshot.keeps_statistics && (
            <Button kind="item" icon="practice" label="Practice" onPress={() => open("practice")} />
          )}
        </>
      )}
      {(isHost || isYou(snapshot)) && (
        <Button
          kind="item"
          icon="resign"
          label="Resign"
          enabled={isYou(snapshot) && !isOver}
          onPress={() => open("resign")}
        />
      )}
      {snapshot.role === "guest" && (
        <Button kind="item" icon="leave" label="Leave" onPress={() => open("leave")} />
      )}
      {isHost && <hr />}
      {VIEWS.map((name) => (
        <CommandButton name={name} kind="item" after={close} />
      ))}
      <hr />
      {!isVisiting(snapshot) && (
        <Choices
          label="Speed"
          value={speed}
          choices={speeds.map((each) => [each, `${each === 0.5 ? "½" : +each.toFixed(2)}×`])}
          onChange={(chosen) => set({ speed: chosen })}
        />
      )}
      <Switch label="Sounds" value={sounds} onChange={(on) => set({ sounds: on })} />
    </Dialog>
  );
}
