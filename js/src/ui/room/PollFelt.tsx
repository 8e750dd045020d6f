/** A poll on the teacher's felt: the position as the phones have it, with the votes on its cards. */
import type { ComponentChildren } from "preact";
import type { ShownPoll, Split } from "../../connection/protocol";
import { Board, SmallBoard } from "../board/Board";
import { type BoardOptions, useBoard } from "../board/context";
import type { SeatScene } from "../board/scene";
import { cardFeedback } from "../coach/exercise/Feedback";
import { knownOfSeat, Stage } from "../coach/exercise/KnownFacts";
import { countOf } from "../common/words";
import type { Geometry } from "../layout/geometry";

export function votesOnCards(split: Split | null): Pick<BoardOptions, "badges" | "verdicts"> {
  const { badges = {}, verdicts } = split?.answer ? cardFeedback(split.answer) : {};
  for (const [card, votes] of Object.entries(split?.by_card ?? {})) {
    const { text = "", description } = badges[card] ?? {};
    const spoken = [countOf(votes, "vote"), description].filter(Boolean).join(", ");
    badges[card] = { text, tone: "plain", votes, description: spoken };
  }
  return { badges, verdicts };
}

function Bars({ children }: { children: ComponentChildren }) {
  return (
    <>
      <div class="controls rail" style={{ top: `${useBoard().geometry.railTop}px` }} />
      <div class="controls top-bar">
        <Stage />
        <div class="tools">{children}</div>
      </div>
    </>
  );
}

interface Props {
  poll: ShownPoll;
  /** A table's own. With none, the board sizes itself. */
  geometry?: Geometry;
  /** Buttons for the top bar. */
  children?: ComponentChildren;
}

export function PollFelt({ poll: { exercise, split, number }, geometry, children }: Props) {
  const board = {
    position: { ...exercise.position, line: number },
    answer: [],
    plateDetails: ({ seat }: SeatScene) => knownOfSeat(exercise, seat),
    namesPlayers: true,
    class: "polled",
    children: <Bars>{children}</Bars>,
    ...votesOnCards(split),
  };
  return geometry ? <Board {...board} geometry={geometry} /> : <SmallBoard {...board} />;
}
