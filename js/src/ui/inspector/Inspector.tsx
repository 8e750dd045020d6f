import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Inspection, Intent } from "../../connection/protocol";
import type { Badges } from "../board/context";
import { Button } from "../common/Button";
import { useTable } from "../workspace/context";
import { Drawing } from "../workspace/Drawing";
import { useDrawing } from "../workspace/useAnswer";
import {
  applyControl,
  autoStepPace,
  DEFAULT_CHOICES,
  PER_MOVE_DEFAULTS,
  stepByClicker,
} from "./choices";

const CLICKER = [
  ["PageUp", -1],
  ["PageDown", 1],
] as const;

/** The pane that shows the decision under the cursor. Python draws it from the choices. */
export function Inspector() {
  const { playback, snapshot, setBadges, paneKeys } = useTable();
  const { focus, seats, reveal, hint, can_hint } = snapshot;
  const subject = JSON.stringify([snapshot.line, focus, hint]);
  const [chosen, setChosen] = useState({ subject, choices: DEFAULT_CHOICES });
  const choices =
    chosen.subject === subject ? chosen.choices : { ...chosen.choices, ...PER_MOVE_DEFAULTS };

  const seating = JSON.stringify(seats.map(({ name, player, effort }) => [name, player, effort]));
  const { answer, error, isWaiting, style } = useDrawing<Inspection>(
    { type: "inspect", ...choices, can_hint },
    [subject, snapshot.revision, seating, reveal],
  );
  // The last answer lingers until the next, which must not outlast a curtain or a hidden hand.
  const isWithdrawn = answer?.move !== null && !focus?.open;
  const badges = answer && !isWithdrawn && answer.move === focus?.move ? answer.badges : null;
  useLayoutEffect(() => {
    setBadges(badges as Badges | null);
    return () => setBadges(null);
  }, [JSON.stringify(badges)]);

  const stepsRun = useRef(0);
  useEffect(() => {
    if (!choices.playing) stepsRun.current = 0;
    if (!choices.playing || isWaiting || !answer) return;
    const { pause, stride } = autoStepPace(stepsRun.current++, answer.last_step);
    const step = Math.min(answer.step + stride, answer.last_step);
    const next = { ...choices, step, playing: step < answer.last_step };
    const timer = setTimeout(() => setChosen({ subject, choices: next }), pause / playback.pace);
    return () => clearTimeout(timer);
  }, [answer, isWaiting, choices.playing]);

  const shown = answer?.move === focus?.move ? answer : null;
  useLayoutEffect(() => {
    paneKeys.current = CLICKER.flatMap(([shortcut, way]) => {
      const step = shown
        ? stepByClicker(choices, shown, way, focus?.kind === "thinking")
        : undefined;
      if (step === undefined) return [];
      const onPress = () => setChosen({ subject, choices: { ...choices, step, playing: false } });
      return { shortcut, repeats: true, onPress };
    });
    return () => {
      paneKeys.current = [];
    };
  });

  const onAct = (act: string, value: string) => {
    if (act === "hint") playback.act({ type: "hint" });
    const intent = answer?.intents[act];
    if (intent) playback.link.send(intent as unknown as Intent);
    setChosen({ subject, choices: applyControl(choices, act, value) });
  };

  return (
    <div class="inspector" data-waiting={isWaiting}>
      <style>{style}</style>
      {error && (
        <>
          <p role="alert">{error}</p>
          <Button
            label="Start again"
            onPress={() => setChosen({ subject, choices: DEFAULT_CHOICES })}
          />
        </>
      )}
      {answer && !isWithdrawn && <Drawing html={answer.html} busy={isWaiting} onAct={onAct} />}
    </div>
  );
}
