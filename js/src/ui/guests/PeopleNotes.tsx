import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Seat, SeatState } from "../../connection/protocol";
import { Button } from "../common/Button";
import { nameOf, SEATS } from "../common/seats";
import { joinWithAnd } from "../common/words";
import { Banner } from "../workspace/Banner";
import { useTable } from "../workspace/context";
import { PanelButton } from "../workspace/Dialog";
import { isPlayedByComputer } from "./Presence";

const SUBSTITUTE_BOT = "classic";

/** A banner that stays dismissed only while its text is true, and shows again if that recurs. */
function Note(props: { text: string; kind?: string; children?: ComponentChildren }) {
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <Banner kind={props.kind ?? "info"} onDismiss={() => setDismissed(true)}>
      <div class="notice-text people-note">
        <p>{props.text}</p>
        {props.children}
      </div>
    </Banner>
  );
}

function HostNotes() {
  const { snapshot, scene, playback } = useTable();
  const where = (test: (state: SeatState) => boolean) =>
    SEATS.filter((seat) => snapshot.seats.some((state, at) => at === seat && test(state)));
  const absent = where(({ player, link }) => player === "guest" && link === "away").filter(
    (seat) => scene.isLive && snapshot.waiting.includes(seat),
  );
  const isFree = (state: SeatState) => state.player === "guest" && state.link === null;
  const free = snapshot.phase === "over" ? [] : where(isFree);
  const back = where((state) => isPlayedByComputer(state) && state.link === "connected");
  const areNamed = (seats: Seat[]) =>
    `${joinWithAnd(seats.map((seat) => nameOf(snapshot, seat)))} ${seats.length > 1 ? "are" : "is"}`;
  const give = (seats: Seat[], player: string) => () => {
    for (const seat of seats) playback.link.send({ type: "seat", seat, player });
  };
  return (
    <>
      {absent.length > 0 && !snapshot.your_turn && (
        <Note key={`absent${absent}`} text={`${areNamed(absent)} not connected.`}>
          <PanelButton label="Links" opens="invite" />
          <Button label="Let a computer play" onPress={give(absent, SUBSTITUTE_BOT)} />
        </Note>
      )}
      {free.length > 0 && (
        <Note key={`free${free}`} text={`${areNamed(free)} without a player.`}>
          <PanelButton label="Invite a guest" opens="invite" />
          <Button label="Let a computer play" onPress={give(free, SUBSTITUTE_BOT)} />
        </Note>
      )}
      {back.length > 0 && (
        <Note key={`back${back}`} text={`${areNamed(back)} connected.`}>
          <Button label="Hand back" onPress={give(back, "guest")} />
        </Note>
      )}
    </>
  );
}

export function PeopleNotes() {
  const { role, people, study } = useTable().snapshot;
  if (!people) return null;
  if (role === "host") return study ? null : <HostNotes />;
  return (
    <>
      {people.host_sees_all && <Note kind="warning" text="The host can see every hand." />}
      {people.host_is_studying && (
        <Note text="The host is studying an earlier point. This match is unchanged." />
      )}
    </>
  );
}
