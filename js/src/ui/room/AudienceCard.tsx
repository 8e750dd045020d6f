import { useRef } from "preact/hooks";
import type { AudienceCardState, ShownPoll } from "../../connection/protocol";
import { BoardFrame } from "../board/Board";
import { Button } from "../common/Button";
import { classes } from "../common/words";
import { handleKey } from "../input/keys";
import { useFocusFallback } from "../input/useFocusKeeper";
import { measure } from "../layout/geometry";
import { useAvailableSpace } from "../layout/useAvailableSpace";
import { useFullScreen } from "../workspace/useFullScreen";
import { PollFelt } from "./PollFelt";
import { type Press, pollButtons } from "./pollButtons";
import { RoomControls } from "./RoomControls";

/** A full screen is laid out at about this size, and then scaled. */
const SLIDE = { width: 1000, height: 540 };
/** The width from which the controls fit beside the board. */
const BESIDE = 720;
/** As in room.css. */
const FELT_SHARE = 0.6;

interface Props {
  state: AudienceCardState;
  press: Press;
  host: HTMLElement;
}

/** An Audience or a Poll as a cell's result. */
export function AudienceCard({ state: { screen, link, error }, press, host }: Props) {
  const stage = useRef<HTMLDivElement>(null);
  const root = useRef<HTMLElement>(null);
  useFocusFallback(root);
  const [isFull, showFull] = useFullScreen(host, stage);
  const { width, window } = useAvailableSpace(host, stage);
  const { poll } = screen;
  const scale = Math.max(Math.min(window.width / SLIDE.width, window.height / SLIDE.height), 1);
  const slide = { width: `${window.width / scale}px`, height: `${window.height / scale}px` };
  const isBeside = !!poll && (isFull ? window.width / scale : width) >= BESIDE;
  const can = { isAtTable: false, canAsk: screen.link_id !== null };
  const fullScreen = (
    <Button
      kind="icon"
      icon={isFull ? "shrink" : "grow"}
      label={isFull ? "Leave full screen" : "Full screen"}
      shortcut={isFull ? "Z Escape" : "Z"}
      onPress={() => showFull(!isFull)}
    />
  );
  function felt(poll: ShownPoll) {
    if (!(isFull && isBeside)) return <PollFelt poll={poll}>{fullScreen}</PollFelt>;
    const geometry = measure((FELT_SHARE * window.width) / scale, window.height / scale, false);
    return (
      <BoardFrame geometry={geometry}>
        <PollFelt poll={poll} geometry={geometry}>
          {fullScreen}
        </PollFelt>
      </BoardFrame>
    );
  }

  return (
    <div ref={stage} class={classes("stage", isFull && "full")}>
      <section
        ref={root}
        class={classes("shell room-card", isBeside && "beside", !poll && "waiting")}
        style={isFull ? { ...slide, scale: `${scale}` } : undefined}
        aria-label="Ask the room"
        tabIndex={-1}
        onKeyDown={(event) => handleKey(event, event.currentTarget)}
      >
        {poll ? felt(poll) : fullScreen}
        <RoomControls
          {...{ screen, link, error, press }}
          buttons={poll ? pollButtons(poll, press, can) : []}
        />
      </section>
    </div>
  );
}
