import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Card, ExerciseReply, ExerciseState } from "../../../connection/protocol";
import { SmallBoard } from "../../board/Board";
import { askForMove, Bubble, type BubbleText, PromptRow } from "../../board/Bubble";
import { useBoard } from "../../board/context";
import { withCardsMarked } from "../../cards/Face";
import { Button } from "../../common/Button";
import { doubleClickGuard } from "../../input/doubleClicks";
import { handleKey } from "../../input/keys";
import { useFocusKeeper } from "../../input/useFocusKeeper";
import { cardFeedback, Feedback } from "./Feedback";
import { KnownFacts, knownOfSeat, Stage } from "./KnownFacts";
import { type Attempt, useAttempt } from "./useAttempt";

interface Props {
  exercise: ExerciseState;
  reply: ExerciseReply;
  /** Sends the answer to be marked. It may throw, which means that the kernel has gone. */
  onAnswer: (cards: Card[]) => void;
  /** Shown above the question. */
  children?: ComponentChildren;
}

function Controls({ attempt, onRetry }: { attempt: Attempt; onRetry: () => void }) {
  const { scene, geometry, choice } = useBoard();
  const problem = choice.refusal?.text ?? attempt.error;
  const prompt = attempt.mark ? "" : attempt.answer ? "Marking…" : askForMove(scene, choice);
  const message: BubbleText = problem ? { text: problem, icon: "forbidden" } : { text: prompt };
  return (
    <>
      <PromptRow>
        <Bubble key={message.text} {...message} isHidden={!!problem} />
        <p class="unseen" role="alert">
          {problem}
        </p>
      </PromptRow>
      <div class="controls rail" style={{ top: `${geometry.railTop}px` }}>
        {attempt.mark && <Button kind="primary" label="Try again" shortcut="T" onPress={onRetry} />}
      </div>
      <div class="controls top-bar">
        <Stage />
      </div>
    </>
  );
}

/** A question, its position on a small board, and the mark for the student's answer. */
export function Exercise({ exercise, reply, onAnswer, children }: Props) {
  const { attempt, retries, submit, retry } = useAttempt(reply, onAnswer);
  const { answer, mark } = attempt;
  const root = useRef<HTMLElement>(null);
  useFocusKeeper(root);
  return (
    <section
      ref={root}
      class="shell exercise"
      aria-label="Hearts exercise"
      tabIndex={-1}
      onKeyDown={(event) => handleKey(event, event.currentTarget)}
      onClickCapture={useMemo(doubleClickGuard, [])}
    >
      {children}
      {exercise.question && (
        <h2 class="ex-question" dir="auto">
          {withCardsMarked(exercise.question)}
        </h2>
      )}
      <SmallBoard
        position={{ ...exercise.position, line: retries }}
        answer={answer}
        onPlay={(card) => submit([card])}
        onPass={submit}
        plateDetails={({ seat }) => knownOfSeat(exercise, seat)}
        namesPlayers
        {...(mark && cardFeedback(mark))}
      >
        <Controls attempt={attempt} onRetry={retry} />
      </SmallBoard>
      <KnownFacts exercise={exercise} />
      <div role="status">{mark && <Feedback key={mark.cards.join()} mark={mark} />}</div>
    </section>
  );
}
