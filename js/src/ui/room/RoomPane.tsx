import { useLayoutEffect } from "preact/hooks";
import type { AudienceLink, RoomAtTable } from "../../connection/protocol";
import type { ButtonProps } from "../common/Button";
import { Choices, Switch } from "../common/fields";
import { COMPASS, isRoomPlaying } from "../common/seats";
import type { Shortcut } from "../input/keys";
import { isLookingBack } from "../playback/timeline";
import { pressRoom } from "../workspace/commands";
import { type TableState, useTable } from "../workspace/context";
import { useAnswer } from "../workspace/useAnswer";
import { votesOnCards } from "./PollFelt";
import { type Press, pollButtons } from "./pollButtons";
import { RoomControls } from "./RoomControls";

const TIMERS = [10, 20, 30, 60];
const YOUR_MOVE = "It is your move. Make it on the table, or let the room play your seat.";
const PAUSED = "The table is paused. Press Play, or K, to go on.";
/** A step would only pause the table, and then the computers would not answer the move. */
const NO_STEP: Shortcut = { shortcut: "PageDown", onPress: () => {} };

/** Page Down for a room that plays. Stepping would pause the table, and stop its timer. */
export function keysBetweenTurns(table: TableState): Shortcut[] {
  const { snapshot, playback, panel } = table;
  if (!isRoomPlaying(snapshot)) return [];
  function onPress(): void {
    if (panel === "sheet") table.close();
    else if (snapshot.mistake) playback.link.send({ type: "carry_on" });
    else if (panel === null) table.showPane("room");
  }
  const isStepping = snapshot.paused || isLookingBack(snapshot);
  return isStepping && !snapshot.mistake ? [] : [{ shortcut: "PageDown", onPress }];
}

function SeatSettings({ room: { seat, seconds } }: { room: RoomAtTable }) {
  const { snapshot, playback } = useTable();
  const send = (is_playing: boolean, seconds: number | null) =>
    playback.link.send({ type: "seat_room", is_playing, seconds });
  const timers = [...new Set([...TIMERS, seconds ?? 10])].sort((a, b) => a - b);
  return (
    <>
      <Switch
        label={`The room plays ${COMPASS[seat ?? snapshot.seat]}`}
        value={seat !== null}
        onChange={(isOn) => send(isOn, seconds)}
      />
      {seat !== null && (
        <Choices<number | null>
          label="Timer"
          value={seconds}
          choices={[[null, "Off"], ...timers.map((each): [number, string] => [each, `${each} s`])]}
          onChange={(chosen) => send(true, chosen)}
        />
      )}
    </>
  );
}

/** The pane from which a teacher asks the room about the table's positions. */
export function RoomPane() {
  const table = useTable();
  const { snapshot, scene, panel, paneKeys, setBadges, roomError } = table;
  const { room } = snapshot;
  const isBack = isLookingBack(snapshot);
  // The room's turn does not belong beside an earlier position.
  const poll = (isBack && room?.poll?.is_turn ? null : room?.poll) ?? null;
  const link = useAnswer<AudienceLink | null>(room?.link_id ? { type: "room" } : null, [
    room?.link_id,
  ]).answer;
  const press: Press = (act, value) => pressRoom(table, act, value);
  const isPlaying = isRoomPlaying(snapshot);
  const asksHere = !!room?.asks_here && !isPlaying && scene.deal === snapshot.deal;
  const waitsForMove = scene.yourTurn && !(poll || isPlaying || isBack || asksHere);

  function offeredButtons(): ButtonProps[] {
    if (poll && (isPlaying || !poll.is_turn)) {
      return pollButtons(poll, press, { isAtTable: true, canAsk: !!room?.link_id });
    }
    if (isPlaying && !isBack) return [];
    const shortcut = asksHere ? "Q PageDown" : "Q";
    return [{ label: "Ask the room", kind: "primary", shortcut, onPress: () => press("ask") }];
  }
  const buttons = offeredButtons();

  useLayoutEffect(() => {
    paneKeys.current = panel === null ? [...buttons, ...(waitsForMove ? [NO_STEP] : [])] : [];
    return () => {
      paneKeys.current = [];
    };
  });
  const isUndecided = poll?.is_turn && poll.played.length === 0 && scene.yourTurn;
  const badges = isUndecided ? votesOnCards(poll.split).badges : null;
  useLayoutEffect(() => {
    setBadges(badges ?? null);
    return () => setBadges(null);
  }, [JSON.stringify(badges)]);

  const isPaused = isPlaying && snapshot.paused && !isBack;
  const advice = isPaused ? PAUSED : waitsForMove ? YOUR_MOVE : undefined;
  if (!room) return <p role="alert">{roomError ?? "Opening the room…"}</p>;
  return (
    <RoomControls
      screen={{ ...room, poll }}
      {...{ link, buttons, press, advice }}
      error={roomError}
    >
      {room.link_id && <SeatSettings room={room} />}
    </RoomControls>
  );
}
