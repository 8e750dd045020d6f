/** The page of a guest or a watcher. */
import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { GuestModel } from "../../connection/guestModel";
import type { DisconnectReason } from "../../connection/socket";
import { loadScript } from "./pageScript";
import { DISCONNECT_MESSAGES, Disconnected, Screen, Welcome } from "./screens";

const LOST = "If your host has restarted, ask for a new link. This page keeps trying.";

type Render = (parts: { model: GuestModel; el: HTMLElement }) => () => void;

interface Props {
  model: GuestModel;
  /** Null until its script has loaded. */
  render: Render | null;
}

function Table({ model, render, isCutOff }: Props & { isCutOff: boolean }) {
  const el = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (el.current ? render?.({ model, el: el.current }) : undefined), []);
  return <div ref={el} inert={isCutOff} />;
}

function Page({ model, render }: Props) {
  const { snapshot, socket } = model;
  const { status } = socket;
  const words = DISCONNECT_MESSAGES[status as DisconnectReason];
  if (words) return <Disconnected words={words} onRetry={() => socket.connect()} />;
  if (!snapshot || !render) {
    if (status === "lost") return <Screen title="The table is out of reach" text={LOST} />;
    return <Screen title="Finding your table…" />;
  }
  const isCutOff = status !== "connected";
  return (
    <>
      {snapshot.people?.needs_name ? (
        <Welcome snapshot={snapshot} onName={(name) => socket.send({ type: "name", name })} />
      ) : (
        <Table {...{ model, render, isCutOff }} />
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

export function joinTable(token: string, show: (page: ComponentChild) => void): void {
  const model = new GuestModel(token, draw);
  let render: Render | null = null;
  function draw(): void {
    const isYourTurn = model.socket.status === "connected" && model.snapshot?.your_turn;
    document.title = isYourTurn ? "Your turn · Hearts" : "Hearts";
    show(<Page model={model} render={render} />);
  }
  draw();
  model.socket.connect();
  loadScript<{ default: { render: Render } }>("widget.js", (module) => {
    render = module.default.render;
    draw();
  });
}
