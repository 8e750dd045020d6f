import type { Link } from "../../connection/link";
import { askForMove, Bubble, type BubbleText, PromptRow } from "../board/Bubble";
import { useBoard } from "../board/context";
import type { Scene } from "../board/scene";
import type { Choice } from "../board/useChoice";
import { CoachRemark } from "../coach/CoachRemark";
import { Button } from "../common/Button";
import { isYou, nameOf, passPartner } from "../common/seats";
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

function currentMessage(scene: Scene, choice: Choice, isInspecting: boolean): Message {
  const { snapshot, beat, deal } = scene;
  const { hint, thought } = snapshot;
  const isPast = isLookingBack(snapshot);
  if (choice.refusal) return { text: choice.refusal.text, icon: "forbidden" };
  if (snapshot.study?.is_at_limit && scene.isLive) {
    return { text: "The study stops here: your guests are still to play this deal." };
  }
  if (scene.yourTurn && hint) return { text: hint.reason, icon: "hint", idea: hint.idea };
  if (scene.yourTurn) {
    const isStudy = isPast && !scene.isPassing;
    return { text: isStudy ? "Play a different card to start a study" : askForMove(scene, choice) };
  }
  if (beat === "final") return { text: outcomeText(snapshot), isQuiet: true };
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
  if (beat === "won") return { text: trickTakenText(scene), isQuiet: true };
  if (beat === "exchange" && snapshot.received.length > 0) {
    return { text: `Three cards from ${passPartner(snapshot, deal.direction, -1)}`, isQuiet: true };
  }
  if (isPast) return { text: lastMoveText(scene), isQuiet: true };
  if (!scene.isLive || scene.curtain !== null) return { text: "" };
  return { text: waitingText(scene) || (snapshot.paused ? "Paused" : "") };
}

/** The one line above the hand that says what to do, or why not. */
export function Prompt() {
  const { choice } = useBoard();
  const { scene, snapshot, playback, pane } = useTable();
  const message =
    waitingMessage(playback.link) ?? currentMessage(scene, choice, pane === "inspector");
  const { text, icon, isQuiet } = message;
  const hint = icon === "hint" ? snapshot.hint : null;
  const maySkip = snapshot.role === "host" && snapshot.can_fast_forward && !isLookingBack(snapshot);
  const canSkip = maySkip && scene.deal === snapshot.deal && !scene.row;
  const hasScored = scene.seats.every((s) => s.points === snapshot.seats[s.seat]?.points);
  return (
    <PromptRow isLow={!scene.yourTurn && snapshot.reveal}>
      <CoachRemark />
      <Bubble key={text} {...message} isHidden={!isQuiet} />
      {hint?.can_show && <PanelButton kind="primary" label="Show me" shortcut="W" opens="showMe" />}
      {hint?.cards.length === 0 && (
        <Button kind="primary" label="Which card?" onPress={() => playback.act({ type: "hint" })} />
      )}
      <p class="unseen" role="status">
        {isQuiet ? "" : text}
      </p>
      {canSkip && hasScored && (
        <Button
          kind="primary"
          icon="forward"
          label="Fast-forward"
          shortcut="F"
          onPress={() => playback.act({ type: "fast_forward" })}
        />
      )}
      {scene.beat === "final" && (
        <PanelButton kind="primary" label="Final standing" opens="standing" />
      )}
    </PromptRow>
  );
}
