import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { HtmlAnswer } from "../../connection/protocol";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";
import { Drawing } from "../workspace/Drawing";
import { useDrawing } from "../workspace/useAnswer";

export function PastMatches() {
  const { playback, showPane, close } = useTable();
  const [page, setPage] = useState(0);
  const { answer, error, style } = useDrawing<HtmlAnswer>({ type: "past_matches", page }, []);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.parentElement?.scrollTo(0, 0), [answer]);

  function onAct(act: string, value: string): void {
    if (act === "page") {
      setPage(Number(value));
      return;
    }
    playback.link.send({ type: "open_past", name: value }, () => {
      const isOpen = playback.link.snapshot.past_match !== null;
      if (isOpen) showPane(act === "review" ? "review" : null);
      close();
    });
  }

  return (
    <Dialog
      size="large"
      title="Past matches"
      subtitle="Replay, review or study any of them. Your own match waits for you."
    >
      <div ref={list} aria-busy={!answer}>
        <style>{style}</style>
        {answer ? <Drawing html={answer.html} onAct={onAct} /> : <p>{error ?? "Loading…"}</p>}
      </div>
    </Dialog>
  );
}
