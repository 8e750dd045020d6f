/** What a guest sees before the table, and after it. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Snapshot } from "../../connection/protocol";
import type { DisconnectReason } from "../../connection/socket";
import { PIP_SHAPES } from "../cards/pips";
import { COMPASS } from "../common/seats";
import { joinWithAnd } from "../common/words";

const LONGEST_NAME = 40;
const NAME_KEY = "hearts-widget:name";
const ASK = "Ask your host for a new link.";

/** For each way that a connection ends: a heading, advice, and a reconnect button's label. */
export type DisconnectMessages = Record<DisconnectReason, [string, string, string?]>;

export const DISCONNECT_MESSAGES: DisconnectMessages = {
  unknown: ["This link does not work", `It is incomplete, or it has ended. ${ASK}`],
  revoked: ["This link was revoked", `The host has ended it. ${ASK}`],
  left: [
    "You have left the table",
    "Thank you for playing. To come back, ask your host for a new link.",
  ],
  continued: ["The match has moved", `The host has continued it at a new table. ${ASK}`],
  closed: ["The table has closed", "The host has ended this table. Thank you for playing."],
  moved: ["The table has moved", `It now has another address. ${ASK}`],
  replaced: ["Your seat is open elsewhere", "This link is in too many windows.", "Play here"],
  full: ["The table is full", "It has all the connections that it can take.", "Try again"],
  flood: ["That was too fast", "The table got too many messages from this page.", "Reconnect"],
  malformed: ["Something went wrong", "The table could not read a message.", "Reconnect"],
};

export function Screen(props: { title: string; text?: string; children?: ComponentChildren }) {
  return (
    <div class="screen">
      <section>
        <div class="crest" aria-hidden="true">
          {(["S", "H", "C"] as const).map((suit) => (
            <svg class={suit} viewBox="-50 -50 100 100" aria-hidden="true">
              <path d={PIP_SHAPES[suit]} />
            </svg>
          ))}
        </div>
        <div role="status">
          <h1>{props.title}</h1>
          {props.text && <p>{props.text}</p>}
        </div>
        {props.children}
      </section>
    </div>
  );
}

export function Disconnected(props: {
  words: DisconnectMessages[DisconnectReason];
  onRetry: () => void;
}) {
  const [title, text, retry] = props.words;
  return (
    <Screen title={title} text={text}>
      {retry && (
        <button type="button" onClick={props.onRetry}>
          {retry}
        </button>
      )}
    </Screen>
  );
}

/** Calls `use` on localStorage; undefined if that throws, as it may in a private window. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function Welcome(props: { snapshot: Snapshot; onName: (name: string) => void }) {
  const { seat, seats } = props.snapshot;
  const refusal = props.snapshot.notices.findLast(({ kind }) => kind === "error");
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!field.current) return;
    field.current.value = withStorage((storage) => storage.getItem(NAME_KEY)) ?? "";
    field.current.focus();
  }, []);

  function submit(event: Event): void {
    event.preventDefault();
    const name = field.current?.value.trim() ?? "";
    withStorage((storage) => storage.setItem(NAME_KEY, name));
    props.onName(name || COMPASS[seat]);
  }

  // Each name is isolated, so that one written right to left leaves the others in order.
  const others = seats.filter((_, at) => at !== seat).map(({ name }) => `\u2068${name}\u2069`);
  const text = `You sit ${COMPASS[seat]}, with ${joinWithAnd(others)}.`;
  return (
    <Screen title="Come and play Hearts" text={text}>
      <form onSubmit={submit}>
        <label>
          Your name
          <input ref={field} maxLength={LONGEST_NAME} autocomplete="nickname" enterkeyhint="go" />
        </label>
        {refusal && <p role="alert">{refusal.text}</p>}
        <button type="submit">Take my seat</button>
      </form>
    </Screen>
  );
}
