import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ImaginedLine, ShowMeLines } from "../../connection/protocol";
import { Board } from "../board/Board";
import { PromptRow } from "../board/Bubble";
import { BEATS, type Cursor, dealAt, nextCursor } from "../board/cursor";
import { sceneAt } from "../board/scene";
import { withCardsMarked } from "../cards/Face";
import { Button } from "../common/Button";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";
import { useAnswer } from "../workspace/useAnswer";

/** Time to take in four hands before the first card is played. */
const OPENING_MS = 1800;
/** The tricks between the first and the last matter less, so they are shown faster. */
const MIDDLE_TRICK_SPEED = 2;

/** Every beat from the choice to the winning of the line's last trick. */
function beatsOf({ snapshot }: ImaginedLine, plays: number): Cursor[] {
  let cursor: Cursor | null = { deal: 1, plays, taken: 0, beat: "lead" };
  const last = (dealAt(snapshot, cursor)?.tricks.length ?? 0) - 1;
  const beats = [];
  for (; cursor; cursor = nextCursor(snapshot, cursor)) {
    beats.push(cursor);
    if (cursor.beat === "won" && cursor.taken === last) break;
  }
  return beats;
}

function ImaginedDeal({ shown }: { shown: ShowMeLines }) {
  const { snapshot, geometry, playback, close } = useTable();
  const [{ which, at, isRunning }, set] = useState({ which: 0, at: 0, isRunning: true });
  const [line, other] = [shown.lines[which], shown.lines[1 - which]] as [
    ImaginedLine,
    ImaginedLine,
  ];
  const position = { ...line.snapshot, line: which };
  const beats = useMemo(() => beatsOf(line, shown.plays_before), [line]);
  const cursor = beats[at] as Cursor;
  const isAtEnd = at === beats.length - 1;

  useLayoutEffect(() => {
    if (!isRunning || isAtEnd) return;
    const isOnTheWay = cursor.taken > 0 && cursor.taken < (beats.at(-1)?.taken ?? 0);
    const pace = snapshot.speed * (isOnTheWay ? MIDDLE_TRICK_SPEED : 1);
    const rest = (at === 0 ? OPENING_MS : BEATS[cursor.beat]) / pace;
    const timer = setTimeout(() => set({ which, at: at + 1, isRunning }), rest);
    return () => clearTimeout(timer);
  }, [which, at, isRunning]);

  // Open hands make a phone's felt taller than its window, and the words are near its foot.
  const rail = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => rail.current?.scrollIntoView({ block: "nearest" }), []);

  function step(way: 1 | -1): void {
    let to = at + way;
    while (to > 0 && to < beats.length - 1 && beats[to]?.beat !== "play") to += way;
    set({ which, at: to, isRunning: false });
  }

  const scene = sceneAt(position, cursor);
  const words = isAtEnd ? line.caption : `The other hands are a guess. ${shown.note}`;
  return (
    <div class="dialog imagined" role="dialog" aria-label="An imagined deal" tabIndex={-1}>
      <Board
        {...{ position, scene, geometry }}
        pace={playback.pace}
        ringed={shown.ringed}
        isViewOnly
      >
        <PromptRow isLow>
          <p class={`bubble long ${isAtEnd ? "bubble-hint" : ""}`} role="status">
            <span>
              <b>With {withCardsMarked(line.move)}.</b> {withCardsMarked(words)}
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
        <div ref={rail} class="controls rail" style={{ top: `${geometry.railTop}px` }}>
          <div class="tools">
            <Button
              kind="icon"
              icon="back"
              label="Step back"
              shortcut=", ArrowLeft PageUp"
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
                shortcut=". ArrowRight PageDown"
                repeats
                enabled={!isAtEnd}
                onPress={() => step(1)}
              />
            )}
          </div>
          <Button
            kind="primary"
            label={geometry.isNarrow ? "Other" : `Now with ${other.move}`}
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
  if (answer) return <ImaginedDeal shown={answer} />;
  return <Dialog size="small" title="Show me" subtitle={error ?? "Imagining the other hands…"} />;
}
