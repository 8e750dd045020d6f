import type { ComponentChildren } from "preact";
import type { AudienceLink, RoomScreen, ShownPoll } from "../../connection/protocol";
import { moveText } from "../cards/card";
import { withCardsMarked } from "../cards/Face";
import { ruleNotes } from "../coach/exercise/KnownFacts";
import { Button, type ButtonProps } from "../common/Button";
import { countOf } from "../common/words";
import { JoinCode, LinkSettings } from "./JoinCode";
import type { Press } from "./pollButtons";
import { SplitChart } from "./SplitChart";

function statusOf(poll: ShownPoll, phones: number): string {
  const { stage, voted, played, tied, split } = poll;
  if (stage === "open" && phones + voted === 0) return "Waiting for phones";
  if (stage === "open") return `${voted} of ${Math.max(phones, voted)} voted`;
  if (played.length > 0) return `${played.length > 1 ? "Passed" : "Played"} ${moveText(played)}`;
  if (poll.is_turn && tied.length > 0) return "A tie, so you choose";
  if (poll.is_turn && voted === 0) return "No votes, so you choose";
  return split?.summary || `Closed, with ${countOf(voted, "vote")}`;
}

interface Props {
  screen: RoomScreen;
  link: AudienceLink | null;
  error: string | null;
  /** What the teacher is to do, where no button does it. */
  advice?: string;
  buttons: ButtonProps[];
  press: Press;
  /** More settings, for a table. */
  children?: ComponentChildren;
}

/** The teacher's side of an audience, beside a table or in a cell of its own. */
export function RoomControls({ screen, link, error, advice, buttons, press, children }: Props) {
  const { poll, phones, link_id } = screen;
  const here = phones === 0 ? "Scan to join" : `${countOf(phones, "phone")} here`;
  const waiting = link_id === null ? "This link has ended" : here;
  const status = poll ? statusOf(poll, phones) : waiting;
  return (
    <div class="room">
      {poll && <h2 dir="auto">{withCardsMarked(poll.exercise.question)}</h2>}
      <p class="room-status">
        <span role={poll?.stage === "open" ? undefined : "status"}>{withCardsMarked(status)}</span>
        {typeof poll?.seconds_left === "number" && <span role="timer">{poll.seconds_left} s</span>}
      </p>
      {error && (
        <p class="wrong" role="alert">
          {error}
        </p>
      )}
      {advice && <p role="status">{advice}</p>}
      <div class="room-buttons">
        {buttons.map((button) => (
          <Button {...button} />
        ))}
      </div>
      {poll?.split && <SplitChart key={poll.number} split={poll.split} voted={poll.voted} />}
      {link && <JoinCode link={link} isBrief={!!poll?.split} press={press} />}
      {poll && !poll.is_turn && ruleNotes(poll.exercise)}
      <div>
        {children}
        {link && <LinkSettings link={link} press={press} />}
      </div>
    </div>
  );
}
