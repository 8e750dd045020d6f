import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Seat, SeatState } from "../../connection/protocol";
import { Button } from "../common/Button";
import { nameOf, SEATS } from "../common/seats";
import { listed } from "../common/words";
import { Banner } from "../workspace/Banner";
import { useTable } from "../workspace/context";
import { isCovered } from "./Presence";

const STAND_IN = "classic";

/** Dismissing it lasts only for as long as it stays true. */
function Note(props: { text: string; kind?: string; children?: ComponentChildren }) {
  const [isDismissed, setDismissed] = useState(false);
  if (isDismissed) return null;
  return (
    <Banner kind={props.kind ?? "info"}>
      <div class="notice-text people-note">
        <p>{props.text}</p>
        {props.children}
      </div>
      <Button kind="icon" icon="close" label="Dismiss" onPress={() => setDismissed(true)} />
    </Banner>
  );
}

function HostNotes() {
  const { snapshot, scene, director, open } = useTable();
  const where = (test: (state: SeatState) => boolean) =>
    SEATS.filter((seat) => snapshot.seats.some((state, at) => at === seat && test(state)));
  const absent = where(({ player, link }) => player === "guest" && link === "away").filter(
    (seat) => scene.isLive && snapshot.waiting.includes(seat),
  );
  const isFree = (state: SeatState) => state.player === "guest" && state.link === null;
  const free = snapshot.phase === "over" ? [] : where(isFree);
  const back = where((state) => isCovered(state) && state.link === "connected");
  const areNamed = (seats: Seat[]) =>
    `${listed(seats.map((seat) => nameOf(snapshot, seat)))} ${seats.length > 1 ? "are" : "is"}`;
  const give = (seats: Seat[], player: string) => () => {
    for (const seat of seats) director.link.send({ type: "seat", seat, player });
  };
  return (
    <>
      {absent.length > 0 && !snapshot.your_turn && (
        <Note key={`absent${absent}`} text={`${areNamed(absent)} not connected.`}>
          <Button label="Links" onPress={() => open("invite")} />
          <Button label="Let a computer play" onPress={give(absent, STAND_IN)} />
        </Note>
      )}
      {free.length > 0 && (
        <Note key={`free${free}`} text={`${areNamed(free)} without a player.`}>
          <Button label="Invite a guest" onPress={() => open("invite")} />
          <Button label="Let a computer play" onPress={give(free, STAND_IN)} />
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
