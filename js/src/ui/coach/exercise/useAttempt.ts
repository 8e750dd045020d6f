import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Card, ExerciseMark, ExerciseReply } from "../../../connection/protocol";

const PATIENCE_MS = 8000;
const NO_KERNEL = "The kernel that held this exercise has gone. Run the cell again.";
const SLOW_KERNEL = "Still waiting for the kernel, which may be busy with another cell.";

export interface Attempt {
  /** The cards given, whether or not they are marked yet. */
  answer?: Card[];
  mark?: ExerciseMark;
  error?: string;
}

const attemptOf = (reply: ExerciseReply): Attempt => ({ ...reply, answer: reply.mark?.cards });

/** The student's answer, from when it is sent until it is marked or taken back. */
export function useAttempt(reply: ExerciseReply, send: (cards: Card[]) => void) {
  const [attempt, setAttempt] = useState(() => attemptOf(reply));
  const [retries, setRetries] = useState(0);
  useLayoutEffect(() => setAttempt(attemptOf(reply)), [reply]);

  const isWaiting = !!attempt.answer && !attempt.mark;
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setTimeout(() => setAttempt({ ...attempt, error: SLOW_KERNEL }), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [isWaiting]);

  function submit(answer: Card[]): void {
    setAttempt({ answer });
    try {
      send(answer);
    } catch {
      setAttempt({ error: NO_KERNEL });
    }
  }

  function retry(): void {
    setAttempt({});
    setRetries(retries + 1);
  }

  return { attempt, retries, submit, retry };
}
