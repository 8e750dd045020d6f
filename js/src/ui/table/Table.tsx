import { Board, BoardFrame } from "../board/Board";
import type { PlateDetails } from "../board/Plate";
import type { SeatScene } from "../board/scene";
import { classes } from "../common/words";
import { Presence } from "../guests/Presence";
import { isInPastOrStudy } from "../playback/timeline";
import type { Announcement } from "../playback/useScene";
import { PollFelt } from "../room/PollFelt";
import { CommandButton } from "../workspace/commands";
import { type TableState, useTable } from "../workspace/context";
import { Rail, TopBar } from "./Controls";
import { Curtain } from "./Curtain";
import { Moment } from "./Moment";
import { Notices } from "./Notices";
import { Prompt } from "./Prompt";
import { PANELS } from "./panels";

/** Who plays a seat, whether a guest is connected, and whether a computer is thinking. */
function plateDetails(table: TableState, { seat, toAct }: SeatScene): PlateDetails {
  const { name, player, player_label, link } = table.snapshot.seats[seat] ?? {};
  return {
    facts: [player === "guest" && (link === "connected" ? "connected" : "away")],
    title: player === "human" || !player_label ? name : `${name} (${player_label})`,
    children: (
      <>
        <Presence seat={seat} />
        {toAct && table.playback.link.isAwaiting("advance", "step") && <span class="thinking" />}
      </>
    ),
  };
}

export function Table({ announcements }: { announcements: Announcement[] }) {
  const table = useTable();
  const { playback, scene, snapshot, geometry, badges, panel, subject, pollOnFelt } = table;
  // A replay is all in the past, and needs no sign of it.
  const isPast = snapshot.role === "host" && (!!snapshot.past_match || isInPastOrStudy(snapshot));
  const Panel = panel && PANELS[panel];
  return (
    <BoardFrame
      geometry={geometry}
      class={classes(playback.hasJumped && "cut")}
      onClick={() => playback.skipRest()}
    >
      {pollOnFelt ? (
        <PollFelt poll={pollOnFelt} geometry={geometry}>
          <CommandButton name="full" kind="icon" />
        </PollFelt>
      ) : (
        <Board
          {...{ position: snapshot, scene, geometry, badges }}
          pace={playback.hasJumped ? undefined : playback.pace}
          plateDetails={(seat) => plateDetails(table, seat)}
          onPlay={(card) => playback.act({ type: "play", card })}
          onPass={(cards) => playback.act({ type: "pass", cards })}
          class={classes(isPast && "past")}
          inert={panel !== null}
        >
          <Prompt />
          <Rail />
          <TopBar />
          <Moment />
          <Curtain />
        </Board>
      )}
      {Panel && <Panel key={`${panel} ${subject}`} />}
      <Notices />
      <div class="unseen" role="log" aria-label="Plays">
        {announcements.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </BoardFrame>
  );
}
