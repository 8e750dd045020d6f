import { useLayoutEffect } from "preact/hooks";
import type { AudienceLink, RoomAtTable } from "../../connection/protocol";
import type { ButtonProps } from "../common/Button";
import { Choices, Switch } from "../common/fields";
import { COMPASS } from "../common/seats";
import type { Shortcut } from "../input/keys";
import { pressRoom } from "../workspace/commands";
import { type TableState, useTable } from "../workspace/context";
import { useAnswer } from "../workspace/useAnswer";
import { votesOnCards } from "./PollFelt";
import { type Press, pollButtons } from "./pollButtons";
import { RoomControls } from "./RoomControls";

const TIMERS = [10, 20, 30, 60];

/** Page Down for a room that plays. Stepping would pause the table, and stop its timer. */
function keysBetweenTurns({ snapshot, playback, panel, close }: TableState): Shortcut[] {
  function onPress(): void {
    if (panel === "sheet") close();
    else if (snapshot.mistake) playback.link.send({ type: "carry_on" });
  }
  const isStepping = snapshot.paused || snapshot.timeline?.cursor !== snapshot.timeline?.length;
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
  const poll = room?.poll ?? null;
  const link = useAnswer<AudienceLink | null>(room?.link_id ? { type: "room" } : null, [
    room?.link_id,
  ]).answer;
  const press: Press = (act, value) => pressRoom(table, act, value);
  const isPlaying = !!room && room.seat !== null;

  function offeredButtons(): ButtonProps[] {
    if (poll && (isPlaying || !poll.is_turn)) {
      return pollButtons(poll, press, { isAtTable: true, canAsk: !!room?.link_id });
    }
    const asksHere = room?.asks_here && scene.deal === snapshot.deal;
    const shortcut = asksHere ? "Q PageDown" : "Q";
    const onPress = () => press("ask");
    return isPlaying ? [] : [{ label: "Ask the room", kind: "primary", shortcut, onPress }];
  }
  const buttons = offeredButtons();

  useLayoutEffect(() => {
    const between = isPlaying ? keysBetweenTurns(table) : [];
    paneKeys.current = panel === null ? [...buttons, ...between] : between;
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

  if (!room) return <p role="alert">{roomError ?? "Opening the room…"}</p>;
  return (
    <RoomControls screen={room} {...{ link, buttons, press }} error={roomError}>
      {room.link_id && <SeatSettings room={room} />}
    </RoomControls>
  );
}
