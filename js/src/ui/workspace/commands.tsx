/** The timeline's and the view's commands, which the buttons, the menu and the keys share. */

import { Button, type ButtonProps } from "../common/Button";
import { hasPlayerAtScreen, isRoomPlaying } from "../common/seats";
import type { Shortcut } from "../input/keys";
import { isLookingBack, nextEdge } from "../playback/timeline";
import { showsAnotherPosition, type TableState, useTable } from "./context";
import { needsTimeline, type PaneName } from "./useWorkspace";

/** False where the viewer's role has no such command. */
type Commands<Name extends string> = Record<Name, ButtonProps | false>;

function timelineCommands({ snapshot, scene, playback, open, panel, pane, showPane }: TableState) {
  const { timeline, role } = snapshot;
  const { stepper } = playback;
  const { place, isRunning } = stepper;
  const isBehind = place < (timeline?.length ?? 0);
  const canGoOn = isBehind || (role === "host" && snapshot.phase !== "over");
  const lines = timeline?.branches.length ?? 0;
  const nextNote = timeline?.notes.find((at) => at > place) ?? timeline?.notes[0];
  // Nothing runs while the table waits for this screen, so there is nothing to pause.
  const isAtSheet = scene.beat === "sheet" && hasPlayerAtScreen(snapshot);
  const isStopped = !!snapshot.entered?.is_at_end;
  const isUntimedTurn = scene.yourTurn && typeof snapshot.room?.poll?.seconds_left !== "number";
  const isWaitingHere =
    isRunning && !isBehind && (isStopped || isUntimedTurn || scene.curtain !== null || isAtSheet);
  const isPlaying = isRunning && canGoOn && !isWaitingHere;
  // A presenter's clicker sends the page keys. The arrows are free when there is no hand to play.
  const [left, right] = hasPlayerAtScreen(snapshot) ? ["", ""] : [" ArrowLeft", " ArrowRight"];
  // Beside the inspector, a clicker shows each computer's decision, and then has it played.
  const canThink = snapshot.can_think && scene.deal === snapshot.deal;
  const thinksFirst = canThink && pane === "inspector";
  return {
    back: !!timeline && {
      label: "Step back",
      icon: "back",
      shortcut: `, PageUp${left}`,
      repeats: true,
      enabled: place > 0,
      onPress: () => stepper.look(stepper.place - 1),
    },
    step: !!timeline && {
      label: "Step",
      icon: "step",
      shortcut: `. N${thinksFirst ? "" : " PageDown"}${right}`,
      repeats: true,
      enabled: isBehind || (canGoOn && snapshot.can_step) || scene.deal !== snapshot.deal,
      onPress: () => playback.step(),
    },
    think: role === "host" && {
      label: "Think",
      icon: "think",
      shortcut: thinksFirst ? "D PageDown" : "D",
      repeats: true,
      enabled: canThink,
      onPress: () => {
        showPane("inspector");
        playback.act({ type: "think" });
      },
    },
    run: !!timeline && {
      label: isPlaying ? "Pause" : "Play",
      icon: isPlaying ? "pause" : "play",
      shortcut: isWaitingHere ? undefined : "K",
      enabled: canGoOn && !isWaitingHere,
      onPress: () => stepper.run(!isRunning),
    },
    now: !!timeline && {
      label: role === "host" && !snapshot.past_match ? "Now" : "End",
      icon: "now",
      shortcut: "E",
      enabled: isBehind,
      onPress: () => stepper.look(timeline.length),
    },
    note: role === "host" && {
      label: snapshot.note === null ? "Add a note" : "Edit the note",
      icon: "note",
      shortcut: "A",
      enabled: !stepper.isMoving && (panel === null || panel === "menu"),
      onPress: () => open("note"),
    },
    nextNote: nextNote !== undefined && {
      label: nextNote > place ? "Next note" : "First note",
      icon: "right",
      shortcut: "J",
      enabled: nextNote !== place,
      onPress: () => stepper.look(nextNote),
    },
    record: !!snapshot.study && {
      label: "Leave study",
      shortcut: "G",
      onPress: () => playback.link.send({ type: "branch", branch: 0 }),
    },
    lines: (role === "host" || lines > 0) && {
      label: lines > 0 ? `Lines ${lines + 1}` : "Lines",
      icon: "branch",
      shortcut: "B",
      enabled: isBehind || lines > 0,
      onPress: () => open("lines"),
    },
  } satisfies Commands<string>;
}

/** Sends one press on the room's controls. A refusal shows in its pane. */
export function pressRoom(table: TableState, act: string, value?: string): void {
  const { playback, snapshot, setRoomError } = table;
  setRoomError(null);
  playback.link
    .ask({ type: "room", act, value, poll: snapshot.room?.poll?.number })
    .catch(({ message }) => setRoomError(message));
}

function viewCommands(table: TableState) {
  const { snapshot, playback, pane, hasTimeline, isFull } = table;
  const isHost = snapshot.role === "host";
  const switchFor = (name: PaneName) => ({
    isOn: pane === name,
    onPress: () => table.showPane(pane === name ? null : name),
  });
  function switchTimeline(): void {
    table.showTimeline(!hasTimeline);
    if (hasTimeline) table.showPane(null);
  }
  return {
    timeline: isHost && {
      label: "Timeline",
      icon: "timeline",
      shortcut: "T",
      isOn: hasTimeline,
      enabled: !needsTimeline(snapshot),
      onPress: switchTimeline,
    },
    inspector: (isHost || playback.link.page === "inspected replay") && {
      label: "Inspector",
      icon: "inspect",
      shortcut: "I",
      ...switchFor("inspector"),
    },
    review: isHost && { label: "Review", icon: "review", shortcut: "R", ...switchFor("review") },
    room: isHost &&
      !playback.link.page && {
        label: "Ask the room",
        icon: "room",
        shortcut: "Q",
        onPress: () => {
          table.showPane("room");
          if (!isRoomPlaying(snapshot) || isLookingBack(snapshot)) pressRoom(table, "ask");
        },
      },
    reveal: isHost && {
      label: "All hands",
      icon: "reveal",
      shortcut: "V",
      isOn: snapshot.reveal,
      onPress: () => playback.link.send({ type: "options", options: { reveal: !snapshot.reveal } }),
    },
    ownMatch: !!snapshot.past_match && {
      label: "Back to your match",
      icon: "left",
      shortcut: "X",
      onPress: () => {
        table.showPane(null);
        playback.link.send({ type: "leave_past" });
      },
    },
    full: {
      label: isFull ? "Leave full screen" : "Full screen",
      icon: isFull ? "shrink" : "grow",
      shortcut: isFull ? "Z Escape" : "Z",
      onPress: () => table.showFull(!isFull),
    },
  } satisfies Commands<string>;
}

const commandsOf = (table: TableState) => ({ ...timelineCommands(table), ...viewCommands(table) });

interface Props {
  name: keyof ReturnType<typeof commandsOf>;
  kind: ButtonProps["kind"];
  after?: () => void;
}

export function CommandButton({ name, kind, after }: Props) {
  const command = commandsOf(useTable())[name];
  if (!command) return null;
  function onPress(): void {
    if (command) command.onPress();
    after?.();
  }
  return <Button {...command} kind={kind} onPress={onPress} />;
}

/** The keys that work with no button in sight. A slip of a finger must not turn up the hands. */
export function hiddenCommands(table: TableState): Shortcut[] {
  // A key that opened another panel would throw away the note that is being written.
  if (table.panel === "note") return [];
  if (showsAnotherPosition(table.panel) || table.pollOnFelt) return [viewCommands(table).full];
  const { reveal, lines, think, ...commands } = commandsOf(table);
  const { timeline } = table.snapshot;
  const { stepper } = table.playback;
  const leap = (shortcut: string, of: "trick" | "deal", way: 1 | -1) => ({
    shortcut,
    repeats: true,
    onPress: () => timeline && stepper.look(nextEdge(timeline, stepper.place, of, way)),
  });
  return [
    ...[...Object.values(commands), table.hasTimeline && reveal].filter((each) => each !== false),
    // K pauses on your turn too, so that the replies to your move can be stepped through.
    { shortcut: "K", onPress: () => stepper.pause(true) },
    leap("<", "trick", -1),
    leap(">", "trick", 1),
    leap("[", "deal", -1),
    leap("]", "deal", 1),
  ];
}
