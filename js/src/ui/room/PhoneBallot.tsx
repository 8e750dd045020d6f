import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PhoneState } from "../../connection/phoneModel";
import type { Card } from "../../connection/protocol";
import { SmallBoard } from "../board/Board";
import { Bubble, PromptRow } from "../board/Bubble";
import { useBoard } from "../board/context";
import { moveText } from "../cards/card";
import { withCardsMarked } from "../cards/Face";
import { cardFeedback, Feedback } from "../coach/exercise/Feedback";
import { KnownFacts, knownOfSeat, Stage } from "../coach/exercise/KnownFacts";
import { doubleClickGuard } from "../input/doubleClicks";
import { handleKey } from "../input/keys";

const guard = doubleClickGuard();

/** Where this phone's vote stands. `missing` counts the cards that a pass still lacks. */
function statusOf({ ballot, sending }: PhoneState, missing: number, isPassing: boolean): string {
  const { stage, played, vote, mark, is_repeat } = ballot;
  const own = moveText(vote);
  if (stage === "revealed") return mark ? "" : "The coach is marking your vote…";
  if (played.length > 0) return `The room ${isPassing ? "passed" : "played"} ${moveText(played)}.`;
  if (stage === "closed") return `Voting has closed. ${own ? `You voted ${own}.` : ""}`;
  if (sending) return "Sending your vote…";
  const cards = ["a card", "one more card", "two more cards", "three cards"][missing];
  if (!own) return `Tap ${cards} to vote${is_repeat ? " again" : ""}`;
  if (missing > 0) return `Your vote is still ${own}. Tap ${cards} to change it.`;
  return `You voted ${own}. Tap ${isPassing ? "one of them" : "another card"} to change it.`;
}

function Countdown({ deadline }: { deadline: number }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return (
    <b class="countdown" role="timer">
      {Math.max(Math.ceil((deadline - now) / 1000), 0)} s
    </b>
  );
}

function Controls({ state }: { state: PhoneState }) {
  const { scene, geometry, choice } = useBoard();
  const problem = choice.refusal?.text ?? state.refusal;
  const missing = choice.slots.filter((card) => card === null).length;
  const text = problem ?? statusOf(state, missing, scene.isPassing);
  return (
    <>
      <PromptRow>
        <Bubble key={text} text={text} icon={problem ? "forbidden" : undefined} isHidden />
        <p class="unseen" role="status">
          {text}
        </p>
      </PromptRow>
      <div class="controls rail" style={{ top: `${geometry.railTop}px` }} />
      <div class="controls top-bar">
        <Stage />
        {state.deadline !== null && <Countdown deadline={state.deadline} />}
      </div>
    </>
  );
}

/** A poll on a student's phone: the exercise's board, on which a tap is a vote. */
export function PhoneBallot(props: { state: PhoneState; onVote: (cards: Card[]) => void }) {
  const { state, onVote } = props;
  const { exercise, ballot, sending } = state;
  const { mark, poll } = ballot;
  const vote = sending ?? ballot.vote;
  const verdict = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scrollTo(0, 0), [poll]);
  useEffect(() => {
    if (mark) verdict.current?.scrollIntoView({ block: "nearest" });
  }, [mark?.headline]);
  return (
    <section
      class="shell exercise ballot"
      aria-label="Your vote"
      tabIndex={-1}
      onKeyDown={(event) => handleKey(event, event.currentTarget)}
      onClickCapture={guard}
    >
      <h1 class="unseen">Question {poll}</h1>
      <h2 class="ex-question" dir="auto">
        {withCardsMarked(exercise.question)}
      </h2>
      <SmallBoard
        position={{ ...exercise.position, line: poll }}
        {...(ballot.stage === "open" ? { ballot: { vote, onVote } } : { answer: vote })}
        plateDetails={({ seat }) => knownOfSeat(exercise, seat)}
        namesPlayers
        {...(mark && cardFeedback(mark))}
      >
        <Controls state={state} />
      </SmallBoard>
      <div ref={verdict} role="status">
        {mark && <Feedback mark={mark} />}
      </div>
      <KnownFacts exercise={exercise} />
    </section>
  );
}
