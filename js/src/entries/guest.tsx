/** The page that a guest's link opens. */
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { GuestModel } from "../connection/guestModel";
import type { DisconnectReason } from "../connection/socket";
import { DISCONNECT_MESSAGES, Screen, Welcome } from "../ui/guests/screens";
import type Widget from "./widget";

const RELOAD_MS = 3000;
const INCOMPLETE =
  "Its last part did not arrive. If you have just logged in, open the same link again, and it will work. If not, check that all of it was copied.";
const LOST = "If your host has restarted, ask for a new link. This page keeps trying.";

// A link that was copied out of a sentence may have gained a full stop or a bracket.
const token = /[0-9a-f]{32}/.exec(location.hash.toLowerCase())?.[0] ?? "";
const model = new GuestModel(token, draw);
let widget: typeof Widget | null = null;

function Table({ isCutOff }: { isCutOff: boolean }) {
  const el = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (el.current ? widget?.render({ model, el: el.current }) : undefined), []);
  return <div ref={el} inert={isCutOff} />;
}

function Page() {
  const { snapshot, socket } = model;
  const { status } = socket;
  // A login page on the way, such as JupyterHub's, drops all that follows the "#".
  if (!token) return <Screen title="Open your link once more" text={INCOMPLETE} />;
  if (status in DISCONNECT_MESSAGES) {
    const [title, text, retry] = DISCONNECT_MESSAGES[status as DisconnectReason];
    return (
      <Screen title={title} text={text}>
        {retry && (
          <button type="button" onClick={() => socket.connect()}>
            {retry}
          </button>
        )}
      </Screen>
    );
  }
  if (!snapshot || !widget) {
    if (status === "lost") return <Screen title="The table is out of reach" text={LOST} />;
    return <Screen title="Finding your table…" />;
  }
  const isCutOff = status !== "connected";
  return (
    <>
      {snapshot.people?.needs_name ? (
        <Welcome snapshot={snapshot} onName={(name) => socket.send({ type: "name", name })} />
      ) : (
        <Table isCutOff={isCutOff} />
      )}
      {isCutOff && (
        <div class="cut-off" role="alert">
          <p>
            <b>{status === "lost" ? "The table is out of reach" : "Reconnecting…"}</b>
            {status === "lost" ? LOST : "Your seat is kept for you."}
          </p>
        </div>
      )}
    </>
  );
}

function draw(): void {
  const isYourTurn = model.socket.status === "connected" && model.snapshot?.your_turn;
  document.title = isYourTurn ? "Your turn · Hearts" : "Hearts";
  render(
    <main>
      <style>{STYLES}</style>
      <Page />
    </main>,
    document.body,
  );
}

// Another link to the same server differs only after the "#", which loads nothing.
addEventListener("hashchange", () => location.reload());
draw();
if (token) model.socket.connect();
import(new URL("widget.js", import.meta.url).href).then(
  (module) => {
    widget = module.default;
    draw();
  },
  // A browser remembers a failed import until the page is loaded again.
  () => setTimeout(() => location.reload(), RELOAD_MS),
);
