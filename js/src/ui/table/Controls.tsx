import type { ComponentChild } from "preact";
import type { Entered } from "../../connection/protocol";
import { Button } from "../common/Button";
import { Icon } from "../common/Icon";
import { isYou } from "../common/seats";
import { classes, formatNumber } from "../common/words";
import { PeopleTags } from "../guests/Presence";
import { NARROW } from "../layout/geometry";
import { isInPastOrStudy } from "../playback/timeline";
import { CommandButton } from "../workspace/commands";
import { useTable } from "../workspace/context";
import { PanelButton } from "../workspace/Dialog";

/** The width, in units, that a button on the rail needs for its label. */
const LABELLED_BUTTON = 106;
/** The pixels between the buttons and the table's edge, and between them and your plate. */
const RAIL_MARGINS = 12;

/** The width from which a phrase fits beside North's open cards. */
const WORDY_WIDTH = 720;

function enteredTitle({ is_made_up, is_real, guessed }: Entered, isNarrow: boolean): string {
  if (is_made_up) return isNarrow ? "Made up" : "Made-up cards";
  if (guessed.length > 0) return isNarrow ? "Blue: guess" : "Blue cards are guesses";
  if (!is_real) return "Not as played";
  return isNarrow ? "Entered" : "Entered game";
}

/** The felt's top corners: the deal and the trick, and the buttons for Help and the menu. */
export function TopBar() {
  const { scene, snapshot, geometry, hasTimeline, isFull } = useTable();
  const isHost = snapshot.role === "host";
  const stage = scene.isPassing ? "Passing" : `Trick ${scene.trickNumber}`;
  const isHeld = scene.deal.direction === "hold" && snapshot.rules.passing && !scene.deal.before;
  // There is room for only two buttons beside North's open cards, or on a phone. The menu has Help.
  const hasHelp = geometry.isNarrow ? !isFull : !(snapshot.reveal && geometry.width < NARROW);
  const hasOpenCardsBelow = snapshot.reveal && (geometry.isNarrow || geometry.width < NARROW);
  const { entered } = snapshot;
  const hasBadge = isHost && snapshot.next_rules !== null && !entered;
  const isCramped = geometry.width < WORDY_WIDTH;
  const isElsewhere =
    snapshot.study || (isHost && (snapshot.past_match || isInPastOrStudy(snapshot)));
  const isTitleInline = hasOpenCardsBelow || (isElsewhere && geometry.width >= NARROW);
  // West's plate leaves a small table room for one of the two labels, and a warning comes first.
  const warns = entered && (entered.is_made_up || entered.guessed.length > 0);

  function extraButton() {
    if (snapshot.past_match) {
      return (
        <span class="badge">
          <CommandButton name="ownMatch" kind="tool" />
        </span>
      );
    }
    if (hasBadge) {
      return (
        <span class="badge">
          <PanelButton kind="tool" icon="options" label="New rules next match" opens="options" />
        </span>
      );
    }
    if (geometry.isNarrow || isFull) return null;
    if (isHost && snapshot.people) {
      return <PanelButton kind="icon" icon="invite" label="Invite" opens="invite" />;
    }
    if (hasTimeline) return <CommandButton name="full" kind="icon" />;
    return isHost && <PanelButton kind="icon" icon="options" label="Options" opens="options" />;
  }

  return (
    <div class="controls top-bar">
      <p class="progress">
        <b>Deal {scene.deal.number}</b>
        <span>
          {isHeld && !scene.lastTrick ? "No pass" : stage}
          <span class="target"> · Match to {formatNumber(snapshot.target)}</span>
        </span>
        {snapshot.game.title && (
          <em class={classes("game-title", isTitleInline && "inline")}>{snapshot.game.title}</em>
        )}
        {isElsewhere && !(isCramped && warns) && (
          <strong class="looking-back">
            <Icon name="past" />
            <span>{snapshot.study ? "Study" : (snapshot.past_match ?? "Looking back")}</span>
          </strong>
        )}
        {entered && (warns || !isCramped || !isElsewhere) && (
          <em class="game-title entered-title">{enteredTitle(entered, isCramped)}</em>
        )}
        <PeopleTags />
      </p>
      <div class="tools">
        {extraButton()}
        {isFull && <CommandButton name="full" kind="icon" />}
        {hasHelp && <PanelButton kind="icon" icon="help" label="Help" shortcut="?" opens="help" />}
        <PanelButton kind="icon" icon="menu" label="Menu" shortcut="M" opens="menu" />
      </div>
    </div>
  );
}

/** The buttons to one side of your plate, with their labels if there is room. */
function RailTools({ children }: { children: ComponentChild[] }) {
  const { width, plateWidth, unit } = useTable().geometry;
  const room = (width - plateWidth) / 2 - RAIL_MARGINS;
  const isCrowded = children.filter(Boolean).length * LABELLED_BUTTON * Math.max(unit, 0.93) > room;
  return (
    <div class={classes("tools", isCrowded && "crowded")} style={{ maxWidth: `${room}px` }}>
      {children}
    </div>
  );
}

/** The wooden rail under the hand, with what is needed during play. The menu has what is left out. */
export function Rail() {
  const { scene, snapshot, geometry, playback, hasTimeline } = useTable();
  const { role, people } = snapshot;
  const { isNarrow, isTiny } = geometry;
  const isHost = role === "host";
  return (
    <div
      class="controls rail"
      style={{ top: `${geometry.railTop}px` }}
      inert={scene.curtain !== null}
    >
      <RailTools>
        {!isTiny && (
          <PanelButton kind="tool" icon="scores" label="Scores" shortcut="S" opens="scores" />
        )}
        <PanelButton
          kind="tool"
          icon="trick"
          label="Last trick"
          shortcut="L"
          enabled={scene.lastTrick !== null}
          opens="lastTrick"
        />
        {
          <PanelButton
            kind="tool"
            icon="out"
            label="Cards out"
            shortcut="O"
            enabled={scene.deal === snapshot.deal && snapshot.phase !== "over"}
            opens="cardsOut"
          />
        }
      </RailTools>
      <RailTools>
        {isHost && hasTimeline && !isNarrow && <CommandButton name="reveal" kind="tool" />}
        {(isHost || (role === "guest" && people?.guest_undo)) && (
          <Button
            kind="tool"
            icon="undo"
            label="Undo"
            shortcut="U"
            enabled={snapshot.can_undo}
            onPress={() => playback.act({ type: "undo" })}
          />
        )}
        {isYou(snapshot) && (isHost || people?.guest_hints) && (
          <Button
            kind="tool"
            icon="hint"
            label="Hint"
            shortcut="H"
            enabled={scene.yourTurn && snapshot.can_hint}
            onPress={() => playback.act({ type: "hint" })}
          />
        )}
        {hasTimeline && !isTiny && <CommandButton name="inspector" kind="tool" />}
      </RailTools>
    </div>
  );
}
