import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Snapshot } from "../../connection/protocol";
import type { Scene } from "../board/scene";
import type { Geometry } from "../layout/geometry";
import type { Playback } from "../playback/playback";
import type { useWorkspace } from "./useWorkspace";

export type PanelName =
  | "menu"
  | "options"
  | "invite"
  | "lines"
  | "note"
  | "editor"
  | "help"
  | "statistics"
  | "pastMatches"
  | "practice"
  | "idea"
  | "showMe"
  | "scores"
  | "lastTrick"
  | "cardsOut"
  | "resign"
  | "leave"
  | "warning"
  | "newMatch"
  | "resume"
  | "sheet"
  | "standing";

export const needsWholeWidth = (panel: PanelName | null): boolean =>
  panel === "practice" || panel === "idea" || panel === "editor";

/** Whether the panel has a felt of its own, to which the timeline does not apply. */
export const showsAnotherPosition = (panel: PanelName | null): boolean =>
  panel === "showMe" || needsWholeWidth(panel);

export interface TableState extends ReturnType<typeof useWorkspace> {
  playback: Playback;
  scene: Scene;
  snapshot: Snapshot;
  geometry: Geometry;
  /** The panel that covers the felt. */
  panel: PanelName | null;
  open: (panel: PanelName, subject?: string) => void;
  /** What the open panel is about, where it may be about several things. */
  subject: string | null;
  close: () => void;
}

export const TableContext = createContext<TableState>(null as never);
export const useTable = (): TableState => useContext(TableContext);
