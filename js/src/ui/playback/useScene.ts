import { useLayoutEffect, useState } from "preact/hooks";
import type { Scene } from "../board/scene";
import { narrate } from "./narration";
import type { Playback } from "./playback";
import { sound } from "./sound";

const ANNOUNCEMENTS_KEPT = 8;

export interface Announcement {
  id: number;
  text: string;
}

/** The playback's scene, with its sounds played and its latest announcements. */
export function useScene(playback: Playback): [Scene, Announcement[]] {
  const [scene, setScene] = useState(playback.scene);
  const [announcements, setAnnouncements] = useState<Announcement[]>([]);

  useLayoutEffect(() => {
    let wasBroken = playback.scene.heartsBroken;
    let count = 0;
    playback.onScene = (shown, isNewBeat) => {
      setScene(shown);
      const text = isNewBeat && narrate(shown, wasBroken);
      if (text)
        setAnnouncements((old) => [...old, { id: ++count, text }].slice(-ANNOUNCEMENTS_KEPT));
      if (isNewBeat && shown.snapshot.sounds) {
        sound(shown.heartsBroken && !wasBroken ? "broken" : shown.beat);
      }
      wasBroken = shown.heartsBroken;
    };
  }, [playback]);

  return [scene, announcements];
}
