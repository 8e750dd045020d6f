import type { Link } from "../../connection/link";
import type { Snapshot } from "../../connection/protocol";
import { askForMove, Bubble, type BubbleText, PromptRow } from "../board/Bubble";
import { useBoard } from "../board/context";
import type { Scene } from "../board/scene";
import type { Choice } from "../board/useChoice";
import { cardText } from "../cards/card";
import { CoachRemark } from "../coach/CoachRemark";
import { wordsOf } from "../coach/ideaWords";
import { Button } from "../common/Button";
import { isYou, nameOf, passPartner } from "../common/seats";
import { joinWithAnd } from "../common/words";
import { lastMoveText, outcomeText, trickTakenText, waitingText } from "../playback/narration";
import { isLookingBack } from "../playback/timeline";
import { useTable } from "../workspace/context";
import { PanelButton } from "../workspace/Dialog";

interface Message extends BubbleText {
  /** Not announced to screen readers: it is already in the log of plays, or comes too often. */
  isQuiet?: boolean;
}

function waitingMessage(link: Link): Message | null {
  if (link.health === "gone") return { text: "" };
  if (link.isAwaiting("resign")) return { text: "Resigning…" };
  return link.isAwaiting("hint") ? { text: "Thinking…", isQuiet: true } : null;
}

/** What Think has shown. Beside the inspector the card is kept back, for a class to guess. */
function thinkingText(snapshot: Snapshot, isInspecting: boolean): string {
  const { focus, next_move: next, phase } = snapshot;
  const name = nameOf(snapshot, focus?.seat ?? 0);
  const verb = phase === "passing" ? "pass" : "play";
  if (isInspecting || !next) return `${name} is about to ${verb}`;
  return `${name} will ${verb} ${joinWithAnd(next.cards.map(cardText))}. ${next.reason ?? ""}`.trim();
}

/** What you did at this earlier turn, and how to try something else. */
function tryAgainText({ snapshot, isPassing }: Scene): string {
  const made = joinWithAnd(snapshot.played_here.map(cardText));
  const done = made && `You ${isPassing ? "passed" : "played"} ${made} here. `;
  return `${done}${isPassing ? "Another pass" : "Another card"} starts a study.`;
}

function currentMessage(scene: Scene, choice: Choice, isInspecting: boolean): Message {
  const { snapshot, beat, deal } = scene;
  const { hint, thought } = snapshot;
  const isPast = isLookingBack(snapshot);
  if (choice.refusal) return { text: choice.refusal.text, icon: "forbidden" };
  if (snapshot.study?.is_at_limit && scene.isLive) {
    return { text: "The study stops here: your guests are still to play this deal." };
  }
  if (scene.yourTurn && hint) {
    const idea = hint.idea && wordsOf(snapshot, hint.idea).heading;
    return { text: hint.reason, icon: "hint", idea };
  }
  if (snapshot.entered?.is_at_end && snapshot.phase !== "over" && !choice.slots.some(Boolean)) {
    const cards = snapshot.entered.is_made_up ? "made-up" : "guessed";
    const more = snapshot.role === "host" ? ` Playing on is a study, on ${cards} cards.` : "";
    return { text: `The entered game stops here.${more}` };
  }
  if (scene.yourTurn) {
    const isUntouched = choice.slots.every((card) => card === null);
    return { text: isPast && isUntouched ? tryAgainText(scene) : askForMove(scene, choice) };
  }
  if (beat === "final") return { text: outcomeText(snapshot), isQuiet: true };
  if (snapshot.focus?.kind === "thinking" && scene.isLive)
    return { text: thinkingText(snapshot, isInspecting) };
  const isOnFelt = scene.isLive || scene.trick.at(-1)?.card === thought?.cards[0];
  if (isInspecting && scene.isFrozen && !scene.won)
    return { text: lastMoveText(scene), isQuiet: true };
  if (
    thought?.reason &&
    isOnFelt &&
    !isInspecting &&
    (snapshot.paused || isPast || !isYou(snapshot))
  ) {
    return { text: `${nameOf(snapshot, thought.seat)}: ${thought.reason}` };
  }
  if (beat === "won" || beat === "claim") return { text: trickTakenText(scene), isQuiet: true };
  if (beat === "exchange" && snapshot.received.length > 0) {
    return { text: `Three cards from ${passPartner(snapshot, deal.direction, -1)}`, isQuiet: true };
  }
  if (isPast) return { text: lastMoveText(scene), isQuiet: true };
  if (!scene.isLive || scene.curtain !== null) return { text: "" };
  return { text: waitingText(scene) || (snapshot.paused ? "Paused" : "") };
}

/** The one button that there is room for beside the message. */
function PromptButton({ hint }: Pick<Snapshot, "hint">) {
  const { scene, snapshot, playback } = useTable();
  const act = (type: "claim" | "hint" | "fast_forward") => () => playback.act({ type });
  const maySkip = snapshot.role === "host" && snapshot.can_fast_forward && !isLookingBack(snapshot);
  const canSkip = maySkip && scene.deal === snapshot.deal && !scene.row;
  const hasScored = scene.seats.every((s) => s.points === snapshot.seats[s.seat]?.points);
  if (scene.yourTurn && snapshot.can_claim) {
    return (
      <Button
        key="claim"
        kind="primary"
        label="Claim the rest"
        shortcut="C"
        onPress={act("claim")}
      />
    );
  }
  if (hint?.can_show)
    return <PanelButton kind="primary" label="Show me" shortcut="W" opens="showMe" />;
  if (hint?.cards.length === 0)
    return <Button kind="primary" label="Which card?" onPress={act("hint")} />;
  if (canSkip && hasScored) {
    return (
      <Button
        key="skip"
        kind="primary"
        icon="forward"
        label="Fast-forward"
        shortcut="F"
        onPress={act("fast_forward")}
      />
    );
  }
  if (scene.beat !== "final") return null;
  return <PanelButton kind="primary" label="Final standing" opens="standing" />;
}

/** The one line above the hand that says what to do, or why not. */
export function Prompt() {
  const { choice } = useBoard();
  const { scene, snapshot, playback, pane } = useTable();
  const message =
    waitingMessage(playback.link) ?? currentMessage(scene, choice, pane === "inspector");
  const { text, icon, isQuiet } = message;
  return (
    <PromptRow isLow={!scene.yourTurn && snapshot.reveal}>
      <CoachRemark />
      <Bubble key={text} {...message} isHidden={!isQuiet} />
      <PromptButton hint={icon === "hint" ? snapshot.hint : null} />
      <p class="unseen" role="status">
        {isQuiet ? "" : text}
      </p>
    </PromptRow>
  );
}
