import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ExerciseReply, PracticeMark, PracticePosition } from "../../connection/protocol";
import { handleKey } from "../input/keys";
import { useTable } from "../workspace/context";
import { Exercise } from "./exercise/Exercise";

interface Props {
  position: PracticePosition;
  children?: ComponentChildren;
}

/** An exercise keeps every key to itself, so this hands the panel's own keys to the table. */
function forwardPanelKeys(event: KeyboardEvent): void {
  const shell = (event.currentTarget as Element).closest<HTMLElement>(".shell");
  if (shell && /^(Escape|Tab|n)$/i.test(event.key)) handleKey(event, shell);
}

/** An exercise inside a panel, marked over the table's own link. */
export function PanelExercise({ position: { exercise: given, number }, children }: Props) {
  const {
    playback: { link },
    snapshot: { hand_order },
  } = useTable();
  const exercise = given && { ...given, position: { ...given.position, hand_order } };
  const [reply, setReply] = useState<ExerciseReply & Partial<PracticeMark>>({});
  const root = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);
    if (reply.mark) find(".ex-feedback")?.scrollIntoView({ block: "nearest" });
    // The keys are then the exercise's, and not those of the table behind it.
    else if (root.current?.closest(".dialog:focus-within")) {
      find(".hand [tabindex='0']")?.focus({ preventScroll: true });
    }
  }, [reply]);

  // The table has grown to hold the exercise, perhaps past the foot of the window.
  useEffect(() => root.current?.closest(".table")?.scrollIntoView({ block: "nearest" }), []);

  const onAnswer = (cards: string[]) =>
    link
      .ask<PracticeMark>({ type: "mark", number, cards })
      .then(setReply, ({ message }) => setReply({ error: message }));
  return (
    <div ref={root} class="attempt" onKeyDownCapture={forwardPanelKeys}>
      {exercise && <Exercise {...{ exercise, reply, onAnswer }}>{children}</Exercise>}
      {reply.note && <p class="aside">{reply.note}</p>}
    </div>
  );
}
