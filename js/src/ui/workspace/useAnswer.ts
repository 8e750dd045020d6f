import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type {
  AskInspector,
  AskPastMatches,
  AskProgress,
  AskReview,
  Question,
} from "../../connection/protocol";
import { useTable } from "./context";

/** Python's answer to a question, asked again whenever the question or a dependency changes. */
export function useAnswer<A>(question: Question | null, dependencies: unknown[] = []) {
  const { link, stepper } = useTable().playback;
  const asked = useMemo(
    () => question && { question },
    [JSON.stringify(question), ...dependencies],
  );
  const [received, setReceived] = useState<{ to?: unknown; answer?: A; error?: string }>({});
  const isUnderWay = useRef(false);

  useLayoutEffect(() => {
    // An answer takes the kernel's time, which a moving cursor needs more.
    if (!asked || isUnderWay.current || received.to === asked || stepper.isMoving) return;
    isUnderWay.current = true;
    link
      .ask<A>(asked.question)
      .then(
        (answer) => ({ answer }),
        (error: Error) => ({ error: error.message }),
      )
      .then((result) => {
        isUnderWay.current = false;
        setReceived({ to: asked, ...result });
      });
  }, [asked, received, stepper.isMoving]);

  return {
    // The last answer stays until the next arrives.
    answer: (asked && received.answer) ?? null,
    error: received.to === asked ? (received.error ?? null) : null,
    isWaiting: asked !== null && received.to !== asked,
  };
}

/** Like useAnswer, for a drawing, whose style sheet comes only with the first answer. */
export function useDrawing<A extends { style: string | null }>(
  question: AskInspector | AskReview | AskProgress | AskPastMatches,
  dependencies: unknown[],
) {
  const style = useRef("");
  const asked = useMemo(
    () => ({ ...question, has_style: style.current !== "" }),
    [JSON.stringify(question), ...dependencies],
  );
  const answered = useAnswer<A>(asked, dependencies);
  style.current = answered.answer?.style ?? style.current;
  return { ...answered, style: style.current };
}
