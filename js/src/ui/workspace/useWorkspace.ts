import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Snapshot } from "../../connection/protocol";
import type { Badges } from "../board/context";
import { playsItself } from "../common/seats";
import { isLookingBack } from "../playback/places";
import { useFullScreen } from "./useFullScreen";

export type PaneName = "inspector" | "review";

/** What this view shows around the felt. Python knows none of it. */
export interface Workspace {
  pane: PaneName | null;
  showPane: (pane: PaneName | null) => void;
  hasTimeline: boolean;
  showTimeline: (on: boolean) => void;
  isFull: boolean;
  showFull: (on: boolean) => void;
  badges: Badges | null;
  setBadges: (badges: Badges | null) => void;
}

export function needsTimeline(snapshot: Snapshot): boolean {
  return snapshot.paused || playsItself(snapshot) || isLookingBack(snapshot) || !!snapshot.study;
}

export function useWorkspace(
  snapshot: Snapshot,
  host: HTMLElement,
  stage: RefObject<HTMLElement | null>,
): Workspace {
  const [pane, showPane] = useState<PaneName | null>(null);
  const [isWanted, showTimeline] = useState(false);
  // Once needed it stays, so that Play does not take away the Pause button.
  const isNeeded = needsTimeline(snapshot);
  useLayoutEffect(() => showTimeline((wanted) => wanted || isNeeded), [isNeeded]);
  const hasTimeline = snapshot.timeline !== null && (isWanted || isNeeded || pane !== null);
  const [isFull, showFull] = useFullScreen(host, stage);
  const [badges, setBadges] = useState<Badges | null>(null);
  return { pane, showPane, hasTimeline, showTimeline, isFull, showFull, badges, setBadges };
}
