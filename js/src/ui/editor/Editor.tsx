import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ChoiceRow, EditorView } from "../../connection/protocol";
import { withCardsMarked } from "../cards/Face";
import { Button } from "../common/Button";
import { classes } from "../common/words";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";
import { Deck } from "./Deck";
import { HeldCards, Seats } from "./Seats";
import { PasteBox, PythonLine } from "./texts";

export type Press = (act: string, value?: string) => void;

/** What was typed in each view's paste box, which closing the panel must not throw away. */
const unread = new WeakMap<object, string>();

/** Sends each press to Python, and keeps the latest answer. Presses need not wait for one another. */
function useEditor() {
  const { playback, showPane, close } = useTable();
  const [view, setView] = useState<EditorView | null>(null);
  const [error, setError] = useState<string | null>(null);

  function receive(answer: EditorView): void {
    setView(answer);
    setError(null);
    if (!answer.shown) return;
    unread.delete(playback);
    close();
    showPane(answer.shown === "review" ? "review" : null);
    if (answer.shown === "hint") playback.act({ type: "hint" });
  }
  const press: Press = (act, value = "") => {
    playback.link
      .ask<EditorView>({ type: "enter", act, value })
      .then(receive, (failure: Error) => setError(failure.message));
  };
  useLayoutEffect(() => press("open"), []);
  return { view, error, press };
}

function Choices({ row, press }: { row: ChoiceRow; press: Press }) {
  return (
    <div class="editor-choices" role="group" aria-label={row.label || undefined}>
      {row.label && <span aria-hidden="true">{row.label}</span>}
      {row.choices.map(({ act, value, label, key, is_on }) => (
        <Button
          key={label}
          kind={is_on === null && act !== "clear" ? "primary" : "plain"}
          label={label}
          shortcut={key || undefined}
          isOn={is_on ?? undefined}
          onPress={() => press(act, value)}
        />
      ))}
    </div>
  );
}

/** Enter a game: a deck to tap, on the felt. Python says what is asked and what is possible. */
export function Editor() {
  const { playback, close } = useTable();
  const { view, error, press } = useEditor();
  const [isPasting, setPasting] = useState(false);
  const [typed, showTyped] = useState(unread.get(playback));
  function setTyped(text: string): void {
    if (text) unread.set(playback, text);
    else unread.delete(playback);
    showTyped(text);
  }
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => root.current?.scrollIntoView({ block: "nearest" }), [!view]);
  if (!view) return <Dialog size="small" title="Enter a game" subtitle={error ?? "Opening…"} />;

  const isDeal = view.mode === "deal";
  const text = typed ?? (isDeal ? view.text : "");
  const remark = error ?? view.remark;
  const isQuestion = isDeal && view.rows.length > 0;
  const rows = view.rows.map((row) => <Choices key={row.label} row={row} press={press} />);
  const tab = (label: string, mode: EditorView["mode"], pastes = false) => (
    <Button
      kind="tab"
      label={label}
      isOn={view.mode === mode && isPasting === pastes}
      onPress={() => {
        setPasting(pastes);
        press("mode", mode);
      }}
    />
  );
  return (
    <div
      ref={root}
      class={classes("dialog editor", `editor-${isPasting ? "text" : view.mode}`)}
      role="dialog"
      aria-label="Enter a game"
      tabIndex={-1}
    >
      <div class="felt" />
      <div class="editor-head">
        <p class="progress">
          <b>Enter a game</b>
          <span>{isPasting ? "As text" : view.stage}</span>
        </p>
        <div class="editor-tabs">
          {tab("Tap it in", "deal")}
          {tab("Paste it", "deal", true)}
          {tab("A position", "position")}
        </div>
        <Button kind="icon" icon="close" label="Close" shortcut="Escape" onPress={close} />
      </div>
      <div class="editor-words" role="status">
        <h2>{isPasting ? "Paste your hand, your pass and the tricks" : view.prompt}</h2>
        <p class={classes((view.is_refusal || error) && "refusal")}>
          {remark && withCardsMarked(remark)}
        </p>
      </div>
      {isPasting ? (
        <PasteBox text={text} onInput={setTyped} onDone={() => press("read", text)} />
      ) : (
        <>
          <div class="editor-side">
            <Seats view={view} />
            {!isDeal && rows}
          </div>
          <div class="editor-deck">
            <Deck view={view} isAsleep={isQuestion} onTap={(card) => press("card", card)} />
            {isQuestion && <div class="editor-question">{rows}</div>}
          </div>
          {isDeal ? <HeldCards view={view} /> : <PythonLine text={view.text} />}
        </>
      )}
      <div class="controls rail">
        <div class="tools">
          {!isPasting && (
            <>
              <Button
                icon="undo"
                label="Undo"
                shortcut="U Backspace"
                repeats
                enabled={view.can_undo}
                onPress={() => press("undo")}
              />
              <Button label="Clear" enabled={view.can_clear} onPress={() => press("clear")} />
            </>
          )}
        </div>
        <Button
          kind="primary"
          label={isPasting ? "Read it" : (view.finish ?? (isDeal ? "Review" : "Play it"))}
          shortcut={isPasting ? undefined : "F"}
          enabled={isPasting ? text.trim() !== "" : view.finish !== null}
          onPress={() => (isPasting ? press("read", text) : press("finish"))}
        />
      </div>
    </div>
  );
}
