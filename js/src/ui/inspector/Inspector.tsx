import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Inspection, Intent } from "../../connection/protocol";
import type { Badges } from "../board/context";
import { Button } from "../common/Button";
import { useTable } from "../workspace/context";
import { Drawn } from "../workspace/Drawn";
import { useDrawing } from "../workspace/useAnswer";
import { AFRESH, AT_FIRST, afterAct, pace } from "./questions";

/** The side pane's view of the decision under the cursor. Python draws it; this only steers. */
export function Inspector() {
  const { director, snapshot, setBadges } = useTable();
  const { focus, seats, reveal, hint, can_hint } = snapshot;
  const subject = JSON.stringify([snapshot.line, focus, hint]);
  const [chosen, setChosen] = useState({ subject, looking: AT_FIRST });
  const looking = chosen.subject === subject ? chosen.looking : { ...chosen.looking, ...AFRESH };

  const seating = JSON.stringify(seats.map(({ name, player, effort }) => [name, player, effort]));
  const { answer, error, isWaiting, style } = useDrawing<Inspection>(
    { type: "inspect", ...looking, can_hint },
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
    if (!looking.playing) stepsRun.current = 0;
    if (!looking.playing || isWaiting || !answer) return;
    const { pause, stride } = pace(stepsRun.current++, answer.last_step);
    const step = Math.min(answer.step + stride, answer.last_step);
    const next = { ...looking, step, playing: step < answer.last_step };
    const timer = setTimeout(() => setChosen({ subject, looking: next }), pause / director.pace);
    return () => clearTimeout(timer);
  }, [answer, isWaiting, looking.playing]);

  const onAct = (act: string, value: string) => {
    if (act === "hint") director.act({ type: "hint" });
    const intent = answer?.intents[act];
    if (intent) director.link.send(intent as unknown as Intent);
    setChosen({ subject, looking: afterAct(looking, act, value) });
  };

  return (
    <div class="inspector" data-waiting={isWaiting}>
      <style>{style}</style>
      {error && (
        <>
          <p role="alert">{error}</p>
          <Button label="Start again" onPress={() => setChosen({ subject, looking: AT_FIRST })} />
        </>
      )}
      {answer && !isWithdrawn && <Drawn html={answer.html} busy={isWaiting} onAct={onAct} />}
    </div>
  );
}
