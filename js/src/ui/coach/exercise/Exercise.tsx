import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type {
  Card,
  ExerciseMark,
  ExerciseReply,
  ExerciseState,
} from "../../../connection/protocol";
import { SmallBoard } from "../../board/Board";
import { askForMove, Bubble, type BubbleText, PromptRow } from "../../board/Bubble";
import { type Badges, type BoardOptions, useBoard } from "../../board/context";
import { withCardsMarked } from "../../cards/Face";
import { Button } from "../../common/Button";
import { doubleClickGuard } from "../../input/doubleClicks";
import { handleKey } from "../../input/keys";
import { useFocusKeeper } from "../../input/useFocusKeeper";
import { Feedback } from "./Feedback";
import { KnownFacts, knownOfSeat } from "./KnownFacts";
import { type Attempt, useAttempt } from "./useAttempt";

interface Props {
  exercise: ExerciseState;
  reply: ExerciseReply;
  /** Sends the answer to be marked. It may throw, which means that the kernel has gone. */
  onAnswer: (cards: Card[]) => void;
  /** Shown above the question. */
  children?: ComponentChildren;
}

/** A ring for each card of the best move and of a wrong answer, and a badge for each cost. */
function cardFeedback({ cards, best, is_right, costs }: ExerciseMark) {
  const verdicts: BoardOptions["verdicts"] = {};
  if (is_right === false) for (const card of cards) verdicts[card] = "wrong";
  for (const card of is_right ? cards : best) verdicts[card] = "right";
  const badges: Badges = {};
  for (const [card, cost] of Object.entries(costs)) {
    const text = cost === 0 ? "0" : `+${cost.toFixed(cost < 10 ? 1 : 0)}`;
    const description = `${cost} points behind the coach’s choice`;
    badges[card] = { text, description, tone: "plain" };
  }
  return { verdicts, badges };
}

function Controls({ attempt, onRetry }: { attempt: Attempt; onRetry: () => void }) {
  const { position, scene, geometry, choice } = useBoard();
  const problem = choice.refusal?.text ?? attempt.error;
  const prompt = attempt.mark ? "" : attempt.answer ? "Marking…" : askForMove(scene, choice);
  const message: BubbleText = problem ? { text: problem, icon: "forbidden" } : { text: prompt };
  const heartsMustWait = !!position.rules.must_break_hearts && !scene.heartsBroken;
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
        <p class="progress">
          <b>{scene.isPassing ? "Passing" : `Trick ${scene.trickNumber}`}</b>
          {heartsMustWait && !scene.isPassing && <span>Hearts unbroken</span>}
          {position.game.title && <em class="game-title">{position.game.title}</em>}
        </p>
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
