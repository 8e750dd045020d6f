import { Button } from "../common/Button";
import { Icon } from "../common/Icon";
import { isYou } from "../common/seats";
import { classes, figure } from "../common/words";
import { PeopleMarks } from "../guests/Presence";
import { isAwayFromPlay } from "../playback/places";
import { CommandButton } from "../workspace/commands";
import { useTable } from "../workspace/context";

/** The width, in units, from which six buttons on the rail have room for their labels. */
const LABELLED_RAIL = 880;

/** The felt's top corners: where the match stands, and the way to everything else. */
export function TopBar() {
  const { scene, snapshot, open, geometry, hasTimeline, isFull } = useTable();
  const isHost = snapshot.role === "host";
  const stage = scene.isPassing ? "Passing" : `Trick ${scene.trickNumber}`;
  const isHeld = scene.deal.direction === "hold" && snapshot.rules.passing && !scene.deal.before;
  const hasBadge = isHost && snapshot.next_rules !== null;

  function extra() {
    if (hasBadge) {
      return (
        <span class="badge">
          <Button
            kind="tool"
            icon="options"
            label="New rules next match"
            onPress={() => open("options")}
          />
        </span>
      );
    }
    if (geometry.isNarrow || isFull) return null;
    if (isHost && snapshot.people) {
      return <Button kind="icon" icon="invite" label="Invite" onPress={() => open("invite")} />;
    }
    if (hasTimeline) return <CommandButton name="full" kind="icon" />;
    return (
      isHost && (
        <Button kind="icon" icon="options" label="Options" onPress={() => open("options")} />
      )
    );
  }

  return (
    <div class="controls top-bar">
      <p class="progress">
        <b>Deal {scene.deal.number}</b>
        <span>
          {isHeld && !scene.lastTrick ? "No pass" : stage}
          <span class="target"> · Match to {figure(snapshot.target)}</span>
        </span>
        {snapshot.role === "host" && isAwayFromPlay(snapshot) && (
          <strong class="looking-back">
            <Icon name="past" />
            <span>{snapshot.study ? "Study" : "Looking back"}</span>
          </strong>
        )}
        <PeopleMarks />
      </p>
      <div class="tools">
        {extra()}
        {isFull && <CommandButton name="full" kind="icon" />}
        {!(isFull && geometry.isNarrow) && (
          <Button kind="icon" icon="help" label="Help" shortcut="?" onPress={() => open("help")} />
        )}
        <Button kind="icon" icon="menu" label="Menu" shortcut="M" onPress={() => open("menu")} />
      </div>
    </div>
  );
}

/** The wooden rail under the hand, with what is needed during play. */
export function Rail() {
  const { scene, snapshot, geometry, director, open, hasTimeline } = useTable();
  const { role, people } = snapshot;
  const isHost = role === "host";
  const isCrowded = isHost && hasTimeline && geometry.width / geometry.unit < LABELLED_RAIL;
  return (
    <div
      class={classes("controls rail", isCrowded && "crowded")}
      style={{ top: `${geometry.railTop}px` }}
      inert={scene.curtain !== null}
    >
      <div class="tools">
        <Button
          kind="tool"
          icon="scores"
          label="Scores"
          shortcut="S"
          onPress={() => open("scores")}
        />
        <Button
          kind="tool"
          icon="trick"
          label="Last trick"
          shortcut="L"
          enabled={scene.lastTrick !== null}
          onPress={() => open("lastTrick")}
        />
        {hasTimeline && <CommandButton name="reveal" kind="tool" />}
      </div>
      <div class="tools">
        {(isHost || (role === "guest" && people?.guest_undo)) && (
          <Button
            kind="tool"
            icon="undo"
            label="Undo"
            shortcut="U"
            enabled={snapshot.can_undo}
            onPress={() => director.act({ type: "undo" })}
          />
        )}
        {isYou(snapshot) && (isHost || people?.guest_hints) && (
          <Button
            kind="tool"
            icon="hint"
            label="Hint"
            shortcut="H"
            enabled={scene.yourTurn && snapshot.can_hint}
            onPress={() => director.act({ type: "hint" })}
          />
        )}
        {hasTimeline && <CommandButton name="inspector" kind="tool" />}
      </div>
    </div>
  );
}
