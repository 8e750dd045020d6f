/** The page of a student in an audience: all of it but the board, which comes in room.js. */
import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PhoneModel } from "../../connection/phoneModel";
import type { DisconnectReason } from "../../connection/socket";
import { loadScript } from "../guests/pageScript";
import {
  DISCONNECT_MESSAGES,
  Disconnected,
  type DisconnectMessages,
  Screen,
} from "../guests/screens";

const LOST =
  "Check that you are on the same network as your teacher, and that the code on the screen has not changed. This page keeps trying.";
const MESSAGES: DisconnectMessages = {
  ...DISCONNECT_MESSAGES,
  closed: ["That was the last question", "Your teacher has ended the link. Thank you for voting."],
  moved: ["The link has changed", "Scan the code on the screen again."],
  replaced: ["This is open in another tab", "A browser has one vote.", "Vote here"],
  full: ["The room is full", "It has all the phones that it can take.", "Try again"],
  flood: ["That was too fast", "This page sent too many messages. Your vote is kept.", "Reconnect"],
  malformed: ["Something went wrong", "A message from this page was not understood.", "Reconnect"],
};

type ShowBallot = (model: PhoneModel, el: HTMLElement) => () => void;

interface Props {
  model: PhoneModel;
  /** Null until its script has loaded. */
  showBallot: ShowBallot | null;
}

export function CodeForm() {
  function submit(event: Event): void {
    event.preventDefault();
    location.hash = `${new FormData(event.currentTarget as HTMLFormElement).get("code")}`;
  }
  return (
    <form onSubmit={submit}>
      <label>
        The code on the screen, after the #
        <input name="code" autocomplete="off" autocapitalize="none" spellcheck={false} required />
      </label>
      <button type="submit">Join</button>
    </form>
  );
}

function Ballot({ model, showBallot }: Props) {
  const el = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (el.current ? showBallot?.(model, el.current) : undefined), []);
  return <div ref={el} class="ballot-page" />;
}

function Page({ model, showBallot }: Props) {
  const { state, socket } = model;
  const { status } = socket;
  if (status === "unknown") {
    return (
      <Screen title="That code does not work" text="It is mistyped, or it has ended.">
        <CodeForm />
      </Screen>
    );
  }
  const words = MESSAGES[status as DisconnectReason];
  // The student may still be reading their verdict.
  const isOver = status === "closed" && !!state?.ballot.mark;
  if (words && !(isOver && showBallot))
    return <Disconnected words={words} onRetry={() => socket.connect()} />;
  if (!state || !showBallot) {
    if (status === "lost") return <Screen title="The room is out of reach" text={LOST} />;
    if (status !== "connected" || state) return <Screen title="Joining…" />;
    return <Screen title="You are in" text="Keep this page open. The question will appear here." />;
  }
  return (
    <>
      <Ballot model={model} showBallot={showBallot} />
      {status !== "connected" && !isOver && (
        <p class="off-line" role="alert">
          {status === "lost" ? `Out of reach. ${LOST}` : "Reconnecting…"}
        </p>
      )}
    </>
  );
}

export function joinAudience(code: string, show: (page: ComponentChild) => void): void {
  const model = new PhoneModel(code, draw);
  let showBallot: ShowBallot | null = null;
  function draw(): void {
    show(<Page model={model} showBallot={showBallot} />);
  }
  draw();
  model.socket.connect();
  loadScript<{ showBallot: ShowBallot }>("room.js", (module) => {
    showBallot = module.showBallot;
    draw();
  });
}
