import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Snapshot } from "../../connection/protocol";
import type { Badges } from "../board/context";
import { hasOnlyComputers, isRoomPlaying } from "../common/seats";
import type { Shortcut } from "../input/keys";
import { isInPastOrStudy } from "../playback/timeline";
import { useFullScreen } from "./useFullScreen";

export type PaneName = "inspector" | "review" | "room";

export function needsTimeline(snapshot: Snapshot): boolean {
  return (
    snapshot.paused ||
    !!snapshot.entered ||
    !!snapshot.past_match ||
    hasOnlyComputers(snapshot) ||
    isInPastOrStudy(snapshot)
  );
}

/** What this view shows around the felt. Python knows none of it. */
export function useWorkspace(
  snapshot: Snapshot,
  host: HTMLElement,
  stage: RefObject<HTMLElement | null>,
) {
  const [pane, showPane] = useState<PaneName | null>(null);
  const [isWanted, showTimeline] = useState(false);
  // Once needed, the timeline stays, so that pressing Play does not take away the Pause button.
  const isNeeded = needsTimeline(snapshot);
  useLayoutEffect(() => showTimeline((wanted) => wanted || isNeeded), [isNeeded]);
  const noteCount = snapshot.timeline?.notes.length ?? 0;
  useLayoutEffect(() => showTimeline((wanted) => wanted || noteCount > 0), [noteCount]);
  const hasTimeline = snapshot.timeline !== null && (isWanted || isNeeded || pane !== null);
  const [isFull, showFull] = useFullScreen(host, stage);
  const [badges, setBadges] = useState<Badges | null>(null);
  // The keys that the open pane takes before the table.
  const paneKeys = useRef<Shortcut[]>([]);
  const [roomError, setRoomError] = useState<string | null>(null);
  useLayoutEffect(() => setRoomError(null), [snapshot.revision, snapshot.reveal]);
  // A question opens the room's pane. An inspector that made way for it comes back afterwards.
  const poll = snapshot.room?.poll;
  const question = poll && !poll.is_turn ? poll : null;
  const wasInspecting = useRef(false);
  if (pane !== "room") wasInspecting.current = pane === "inspector";
  useLayoutEffect(() => {
    if (question || isRoomPlaying(snapshot)) showPane("room");
    else if (wasInspecting.current) showPane("inspector");
  }, [question?.number, isRoomPlaying(snapshot)]);
  return {
    /** The poll that has the felt, in place of the table's own position. */
    pollOnFelt: pane === "room" ? question : null,
    roomError,
    setRoomError,
    pane,
    paneKeys,
    showPane,
    hasTimeline,
    showTimeline,
    isFull,
    showFull,
    badges,
    setBadges,
  };
}
