import { Board, BoardFrame } from "../board/Board";
import type { PlateDetails } from "../board/Plate";
import type { SeatScene } from "../board/scene";
import { classes } from "../common/words";
import { Presence } from "../guests/Presence";
import { isAwayFromPlay } from "../playback/places";
import type { Line } from "../playback/useScene";
import { type PanelName, type TableState, useTable } from "../workspace/context";
import { Rail, TopBar } from "./Controls";
import { Curtain } from "./Curtain";
import { Moment } from "./Moment";
import { Notices } from "./Notices";
import { Prompt } from "./Prompt";
import { PANELS } from "./panels";

/** Who plays a seat, whether a guest is connected, and whether a computer is thinking. */
function plateDetails(
  { snapshot, director }: TableState,
  { seat, toAct }: SeatScene,
): PlateDetails {
  const { name, player, player_label, link } = snapshot.seats[seat] ?? {};
  return {
    facts: [player === "guest" && (link === "connected" ? "connected" : "away")],
    title: player === "human" ? name : `${name} (${player_label})`,
    children: (
      <>
        <Presence seat={seat} />
        {toAct && director.link.awaits("advance", "step") && <span class="thinking" />}
      </>
    ),
  };
}

export function Table({ panel, lines }: { panel: PanelName | null; lines: Line[] }) {
  const table = useTable();
  const { director, scene, snapshot, geometry, badges, subject } = table;
  // A replay is all in the past, and needs no sign of it.
  const isPast = snapshot.role === "host" && isAwayFromPlay(snapshot);
  const Panel = panel && PANELS[panel];
  return (
    <BoardFrame
      geometry={geometry}
      class={classes(director.isCut && "cut")}
      onClick={() => director.hurry()}
    >
      <Board
        {...{ position: snapshot, scene, geometry, badges }}
        pace={director.isCut ? undefined : director.pace}
        plateDetails={(seat) => plateDetails(table, seat)}
        onPlay={(card) => director.act({ type: "play", card })}
        onPass={(cards) => director.act({ type: "pass", cards })}
        class={classes(isPast && "past")}
        inert={panel !== null}
      >
        <Prompt />
        <Rail />
        <TopBar />
        <Moment />
        <Curtain />
      </Board>
      {Panel && <Panel key={`${panel} ${subject}`} />}
      <Notices />
      <div class="unseen" role="log" aria-label="Plays">
        {lines.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </BoardFrame>
  );
}
