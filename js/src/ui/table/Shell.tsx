import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { classes } from "../common/words";
import { doubleClickGuard } from "../input/doubleClicks";
import { FOCUS_KEY } from "../input/focusShortcut";
import { handleKey } from "../input/keys";
import { useFocusFallback, useFocusKeeper } from "../input/useFocusKeeper";
import { frameFor, NARROWEST } from "../layout/frame";
import { measure, NARROW } from "../layout/geometry";
import { useAvailableSpace } from "../layout/useAvailableSpace";
import type { Playback } from "../playback/playback";
import { useScene } from "../playback/useScene";
import { keysBetweenTurns } from "../room/RoomPane";
import { Timeline } from "../timeline/Timeline";
import { CommandButton, hiddenCommands } from "../workspace/commands";
import { needsWholeWidth, showsAnotherPosition, TableContext } from "../workspace/context";
import { usePanel } from "../workspace/usePanel";
import { useWorkspace } from "../workspace/useWorkspace";
import { Pane } from "./Pane";
import { Table } from "./Table";

/** One view: the table, the timeline under it and the side pane, which share the keyboard. */
export function Shell({ playback, host }: { playback: Playback; host: HTMLElement }) {
  const stage = useRef<HTMLDivElement>(null);
  const root = useRef<HTMLDivElement>(null);
  const [scene, announcements] = useScene(playback);
  const { snapshot } = scene;
  const workspace = useWorkspace(snapshot, host, stage);
  const panels = usePanel(playback, scene, root, !!workspace.pollOnFelt);
  useFocusKeeper(root);
  useFocusFallback(root);
  const guard = useMemo(doubleClickGuard, []);

  const { hasTimeline, pollOnFelt } = workspace;
  // An exercise needs the whole width, and Review might give its answer away.
  const pane = needsWholeWidth(panels.panel) ? null : workspace.pane;
  // Only the host shares a page with a notebook.
  const isFull = workspace.isFull || snapshot.role !== "host";
  const isOwnFelt = panels.panel !== "editor" && !pollOnFelt;
  const reveal = (snapshot.reveal && isOwnFelt) || panels.panel === "showMe";
  const room = useAvailableSpace(host, stage);
  const isCramped = room.width < NARROWEST && !isFull;
  const isAlone = playback.link.page === "live";
  const longestNote = snapshot.timeline?.longest_note;
  const hasPane = pane !== null;
  const frame = frameFor(room, { isFull, isAlone, hasPane, hasTimeline, longestNote, reveal });
  const width = frame.tableWidth + frame.paneWidth;
  // A note or a later card on the timeline might give a poll's answer away.
  const hidesTimeline = showsAnotherPosition(panels.panel) || pollOnFelt;
  const timelineHeight = hidesTimeline ? 0 : frame.timelineHeight;
  // The felt takes over the timeline's room, unless it is a phone's and so tall already.
  const freed = width < NARROW && !isFull ? 0 : frame.timelineHeight - timelineHeight;
  const tableHeight = frame.tableHeight + freed;
  const geometry = measure(frame.tableWidth, tableHeight, reveal);
  const table = { ...workspace, playback, scene, snapshot, geometry, ...panels };
  const style = {
    width: `${width}px`,
    gridTemplateRows: `minmax(${tableHeight}px, auto) ${timelineHeight}px`,
    gridTemplateColumns: `${frame.tableWidth}px 1fr`,
    scale: frame.scale === 1 ? undefined : `${frame.scale}`,
    "--pace": playback.pace,
  };
  // A pane beside the table makes it taller, which may take its foot out of sight.
  useLayoutEffect(() => {
    if (frame.paneWidth > 0) root.current?.scrollIntoView({ block: "nearest" });
  }, [pane, isFull]);
  return (
    <TableContext.Provider value={table}>
      <div
        ref={stage}
        class={classes("stage", isFull && "full", pane && frame.paneWidth === 0 && "scrolls")}
      >
        <div
          ref={root}
          class={classes(
            "shell",
            frame.paneWidth > 0 && "beside",
            snapshot.four_colours && "four-colours",
            geometry.unit * frame.scale > 1.15 && "enlarged",
          )}
          style={style}
          hidden={isCramped}
          role="group"
          aria-label="Hearts"
          tabIndex={-1}
          data-beat={scene.beat}
          onKeyDown={(event) =>
            handleKey(event, event.currentTarget, hiddenCommands(table), [
              ...table.paneKeys.current,
              ...keysBetweenTurns(table),
            ])
          }
          onClickCapture={guard}
        >
          <Table announcements={announcements} />
          {timelineHeight > 0 && <Timeline width={width} noteHeight={frame.noteHeight} />}
          {pane && <Pane name={pane} />}
        </div>
        {isCramped && (
          <div class="cramped">
            <p>There is too little room here for a Hearts table.</p>
            <CommandButton name="full" kind="primary" />
          </div>
        )}
        {!isFull && !isCramped && (
          <p class="way-in">
            Press <kbd>{FOCUS_KEY}</kbd> to play by keyboard
          </p>
        )}
      </div>
    </TableContext.Provider>
  );
}
