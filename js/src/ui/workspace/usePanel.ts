import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Scene } from "../board/scene";
import { isRoomPlaying } from "../common/seats";
import type { Playback } from "../playback/playback";
import { isLookingBack } from "../playback/timeline";
import type { PanelName } from "./context";

/** Which panel covers the felt: one that was asked for, or else one that the match calls for. */
export function usePanel(
  playback: Playback,
  { snapshot, beat }: Scene,
  root: RefObject<HTMLElement | null>,
  hasPollOnFelt: boolean,
) {
  const [asked, setAsked] = useState<PanelName | null>(null);
  const [subject, setSubject] = useState<string | null>(null);
  const [declinedResume, setDeclinedResume] = useState(false);
  // Kept for the match, so that scrubbing back to its end does not announce the winner again.
  const [seenStanding, setSeenStanding] = useState(false);

  function automaticPanel(): PanelName | null {
    if (hasPollOnFelt) return null;
    if (snapshot.resumable && !declinedResume) return "resume";
    if (beat === "sheet") return "sheet";
    return beat === "final" && !seenStanding ? "standing" : null;
  }
  const panel = playback.link.warning ? "warning" : (asked ?? automaticPanel());

  useLayoutEffect(() => playback.setCovered(panel !== null), [panel]);
  // The room's timer waits while no view shows the felt.
  useLayoutEffect(() => {
    if (panel !== null) playback.tellRoom("cover");
  }, [panel === null, isRoomPlaying(snapshot)]);
  useLayoutEffect(() => {
    if (panel === null && snapshot.room?.is_covered) playback.tellRoom("uncover");
  }, [panel === null, snapshot.room?.is_covered]);
  // A panel that answers a press must be seen. One that opens by itself leaves the page alone.
  useLayoutEffect(() => {
    if (asked === null && panel !== "warning") return;
    for (const part of [".table", ".dialog"])
      root.current?.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }, [panel]);
  const isInPlay = !isLookingBack(snapshot) && snapshot.phase !== "over";
  useLayoutEffect(() => setSeenStanding((seen) => seen && !isInPlay), [isInPlay]);

  function close(): void {
    if (panel === "warning") playback.link.answerWarning(false);
    else setAsked(null);
    if (panel === "resume") setDeclinedResume(true);
    if (panel === "sheet") playback.leaveSheet();
    if (panel === "standing") setSeenStanding(true);
  }

  function open(name: PanelName, about?: string): void {
    setAsked(name);
    setSubject(about ?? null);
  }

  return { panel, subject, open, close };
}
