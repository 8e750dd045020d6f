import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { latestOnly } from "../latest";
import type { Question } from "../protocol";
import { useTable } from "../table/context";

export interface Answered<A> {
  /** The last answer stays until the next arrives. */
  answer: A | null;
  error: string | null;
  isWaiting: boolean;
}

/** Python's answer to a question, asked again whenever the question or a dependency changes. */
export function useAnswer<A>(question: Question | null, dependencies: unknown[] = []): Answered<A> {
  const { link } = useTable().director;
  const asked = useMemo(
    () => question && { question },
    [JSON.stringify(question), ...dependencies],
  );
  const [heard, setHeard] = useState<{ to?: unknown; answer?: A; error?: string }>({});
  const queue = useMemo(latestOnly, []);

  useLayoutEffect(() => {
    if (!asked) return;
    queue.run(() =>
      link.ask<A>(asked.question).then(
        (answer) => setHeard({ to: asked, answer }),
        (error: Error) => setHeard({ to: asked, error: error.message }),
      ),
    );
    return queue.forget;
  }, [asked]);

  return {
    answer: (asked && heard.answer) ?? null,
    error: heard.to === asked ? (heard.error ?? null) : null,
    isWaiting: asked !== null && heard.to !== asked,
  };
}
