import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { ImaginedLine, ShowMeLines } from "../../connection/protocol";
import { Board } from "../board/Board";
import { PromptRow } from "../board/Bubble";
import { BEATS, type Cursor, dealAt, next } from "../board/cursor";
import { sceneAt } from "../board/scene";
import { withCardsMarked } from "../cards/Face";
import { Button } from "../common/Button";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";
import { useAnswer } from "../workspace/useAnswer";

/** Time to take in four hands before the first card is played. */
const OPENING_MS = 1800;
/** The tricks between the first and the last only lead there. */
const HASTE = 2;

/** Every beat from the choice to the winning of the line's last trick. */
function beatsOf({ snapshot }: ImaginedLine, plays: number): Cursor[] {
  let cursor: Cursor | null = { deal: 1, plays, taken: 0, beat: "lead" };
  const last = (dealAt(snapshot, cursor)?.tricks.length ?? 0) - 1;
  const beats = [];
  for (; cursor; cursor = next(snapshot, cursor)) {
    beats.push(cursor);
    if (cursor.beat === "won" && cursor.taken === last) break;
  }
  return beats;
}

function Imagined({ showing }: { showing: ShowMeLines }) {
  const { snapshot, geometry, director, close } = useTable();
  const [{ which, at, isRunning }, set] = useState({ which: 0, at: 0, isRunning: true });
  const [line, other] = [which, 1 - which].map((each) => showing.lines[each] as ImaginedLine);
  const { move, caption } = line as ImaginedLine;
  const position = { ...(line as ImaginedLine).snapshot, line: which };
  const beats = useMemo(() => beatsOf(line as ImaginedLine, showing.plays_before), [line]);
  const cursor = beats[at] as Cursor;
  const isAtEnd = at === beats.length - 1;

  useLayoutEffect(() => {
    if (!isRunning || isAtEnd) return;
    const isOnTheWay = cursor.taken > 0 && cursor.taken < (beats.at(-1)?.taken ?? 0);
    const pace = snapshot.speed * (isOnTheWay ? HASTE : 1);
    const rest = (at === 0 ? OPENING_MS : BEATS[cursor.beat]) / pace;
    const timer = setTimeout(() => set({ which, at: at + 1, isRunning }), rest);
    return () => clearTimeout(timer);
  }, [which, at, isRunning]);

  function step(way: 1 | -1): void {
    let to = at + way;
    while (to > 0 && to < beats.length - 1 && beats[to]?.beat !== "play") to += way;
    set({ which, at: to, isRunning: false });
  }

  const scene = sceneAt(position, cursor);
  const words = isAtEnd ? caption : `The other hands are a guess. ${showing.note}`;
  return (
    <div class="dialog imagined" role="dialog" aria-label="An imagined deal" tabIndex={-1}>
      <Board {...{ position, scene, geometry }} pace={director.pace} isViewOnly>
        <PromptRow isLow>
          <p class={`bubble long ${isAtEnd ? "bubble-hint" : ""}`} role="status">
            <span>
              <b>With {withCardsMarked(move)}.</b> {withCardsMarked(words)}
            </span>
          </p>
        </PromptRow>
        <div class="controls top-bar">
          <p class="progress">
            <b>Imagined</b>
            <span>Trick {scene.trickNumber}</span>
          </p>
          <div class="tools">
            <Button kind="icon" icon="close" label="Close" shortcut="Escape" onPress={close} />
          </div>
        </div>
        <div class="controls rail" style={{ top: `${geometry.railTop}px` }}>
          <div class="tools">
            <Button
              kind="icon"
              icon="back"
              label="Step back"
              shortcut=", ArrowLeft"
              repeats
              enabled={at > 0}
              onPress={() => step(-1)}
            />
            <Button
              kind="icon"
              icon={isRunning && !isAtEnd ? "pause" : "play"}
              label={isAtEnd ? "Play again" : isRunning ? "Pause" : "Play"}
              shortcut="K"
              onPress={() => set({ which, at: isAtEnd ? 0 : at, isRunning: isAtEnd || !isRunning })}
            />
            {!geometry.isNarrow && (
              <Button
                kind="icon"
                icon="step"
                label="Step"
                shortcut=". ArrowRight"
                repeats
                enabled={!isAtEnd}
                onPress={() => step(1)}
              />
            )}
          </div>
          <Button
            kind="primary"
            label={geometry.isNarrow ? "Other" : `Now with ${other?.move}`}
            shortcut="O"
            first
            onPress={() => set({ which: 1 - which, at: 0, isRunning: true })}
          />
        </div>
      </Board>
    </div>
  );
}

/** Covers the felt with one imagined deal, played out after each of two moves. */
export function ShowMe() {
  const { subject } = useTable();
  const move = subject === null ? null : Number(subject);
  const { answer, error } = useAnswer<ShowMeLines>({ type: "show", move });
  if (answer) return <Imagined showing={answer} />;
  return <Dialog size="small" title="Show me" subtitle={error ?? "Imagining the other hands…"} />;
}
