import { useMemo, useRef } from "preact/hooks";
import { classes } from "../common/words";
import { doubleClickGuard } from "../input/doubleClicks";
import { handleKey } from "../input/keys";
import { useFocusKeeper, useFocusNet } from "../input/useFocusKeeper";
import { WAY_IN } from "../input/wayIn";
import { frameFor, NARROWEST } from "../layout/frame";
import { measure } from "../layout/geometry";
import { useRoom } from "../layout/useRoom";
import type { Director } from "../playback/director";
import { useScene } from "../playback/useScene";
import { Timeline } from "../timeline/Timeline";
import { CommandButton, hiddenCommands } from "../workspace/commands";
import { TableContext } from "../workspace/context";
import { usePanel } from "../workspace/usePanel";
import { useWorkspace } from "../workspace/useWorkspace";
import { Pane } from "./Pane";
import { Table } from "./Table";

/** One view: the table, the timeline under it and the side pane, which share the keyboard. */
export function Shell({ director, host }: { director: Director; host: HTMLElement }) {
  const stage = useRef<HTMLDivElement>(null);
  const root = useRef<HTMLDivElement>(null);
  const [scene, lines] = useScene(director);
  const { snapshot } = scene;
  const workspace = useWorkspace(snapshot, host, stage);
  const { panel, ...opening } = usePanel(director, scene);
  useFocusKeeper(root);
  useFocusNet(root);
  const guard = useMemo(doubleClickGuard, []);

  const { pane, hasTimeline } = workspace;
  // Only the host shares a page with a notebook.
  const isFull = workspace.isFull || snapshot.role !== "host";
  const reveal = snapshot.reveal || panel === "showing";
  const room = useRoom(host, stage);
  const isCramped = room.width < NARROWEST && !isFull;
  const frame = frameFor(room, { isFull, hasPane: pane !== null, hasTimeline, reveal });
  const geometry = measure(frame.tableWidth, frame.tableHeight, reveal);
  const table = { ...workspace, director, scene, snapshot, geometry, ...opening };
  const style = {
    width: `${frame.tableWidth + frame.paneWidth}px`,
    gridTemplate: `${frame.tableHeight}px ${frame.timelineHeight}px / ${frame.tableWidth}px 1fr`,
    scale: frame.scale === 1 ? undefined : `${frame.scale}`,
    "--pace": director.pace,
  };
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
            geometry.unit * frame.scale > 1.15 && "enlarged",
          )}
          style={style}
          hidden={isCramped}
          role="group"
          aria-label="Hearts"
          tabIndex={-1}
          data-beat={scene.beat}
          onKeyDown={(event) => handleKey(event, event.currentTarget, hiddenCommands(table))}
          onClickCapture={guard}
        >
          <Table panel={panel} lines={lines} />
          {hasTimeline && <Timeline />}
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
            Press <kbd>{WAY_IN}</kbd> to play by keyboard
          </p>
        )}
      </div>
    </TableContext.Provider>
  );
}
