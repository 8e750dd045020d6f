import { useLayoutEffect, useState } from "preact/hooks";
import type { Scene } from "../board/scene";
import type { Director } from "./director";
import { narrate } from "./narration";
import { sound } from "./sound";

const LINES_KEPT = 8;

export interface Line {
  id: number;
  text: string;
}

/** The director's scene, with its sounds played and its latest announcements. */
export function useScene(director: Director): [Scene, Line[]] {
  const [scene, setScene] = useState(director.scene);
  const [lines, setLines] = useState<Line[]>([]);

  useLayoutEffect(() => {
    let wasBroken = director.scene.heartsBroken;
    let count = 0;
    director.onScene = (shown, isNewBeat) => {
      setScene(shown);
      const text = isNewBeat && narrate(shown, wasBroken);
      if (text) setLines((old) => [...old, { id: ++count, text }].slice(-LINES_KEPT));
      if (isNewBeat && shown.snapshot.sounds) {
        sound(shown.heartsBroken && !wasBroken ? "broken" : shown.beat);
      }
      wasBroken = shown.heartsBroken;
    };
  }, [director]);

  return [scene, lines];
}
