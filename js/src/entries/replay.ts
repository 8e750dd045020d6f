// The script of an exported replay, whose page is written by export/replay.py.

import { type InspectorParts, ReplayInspector } from "../connection/replayInspector";
import { type ReplayLine, ReplayModel, type SnapshotChanges } from "../connection/replayModel";
import { loadWidget, main, showStartError, unpack } from "../pages/contents";
import { followTheme } from "../pages/frame";

interface Contents {
  /** The source of widget.js. */
  bundle: string;
  changes: SnapshotChanges;
  lines: ReplayLine[];
  inspector: InspectorParts | null;
}

async function start(): Promise<void> {
  followTheme();
  const { bundle, changes, lines, inspector } = await unpack<Contents>("match");
  const inspections = inspector && new ReplayInspector(inspector, (move) => unpack(`move-${move}`));
  const model = new ReplayModel(changes, lines, cursorInAddress() ?? 0, inspections);
  addEventListener("hashchange", () => {
    const cursor = cursorInAddress();
    if (cursor !== null) model.send({ type: "look", cursor, id: "address" });
  });
  (await loadWidget(bundle))(model);
  // So that the keys work at once. A frame must not take the focus from the page around it.
  const table = main.firstElementChild?.shadowRoot;
  if (window.parent === window) table?.querySelector<HTMLElement>('[aria-label="Play"]')?.focus();
}

function cursorInAddress(): number | null {
  const digits = /^#move=(\d+)$/.exec(location.hash)?.[1];
  return digits ? Number(digits) : null;
}

start().catch(showStartError);
