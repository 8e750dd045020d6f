import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Timeline } from "../../connection/protocol";
import { Button } from "../common/Button";
import { Icon } from "../common/Icon";
import { classes, countOf } from "../common/words";
import { noteSize } from "../layout/frame";
import { dealAtPlace, spanAtPlace, stageName, trickSpans } from "../playback/timeline";
import { CommandButton } from "../workspace/commands";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";

/** As in storage/notes.py. */
const LONGEST_NOTE = 500;

/** The band under the felt. It keeps its height along a line, so that stepping moves no card. */
export function NoteBand({ width, height }: { width: number; height: number }) {
  const { note, timeline } = useTable().snapshot;
  return (
    <div
      class={classes("note-band", note !== null && "has-note")}
      style={{ height: `${height}px` }}
    >
      <Icon name="note" />
      <div
        key={timeline?.cursor}
        class="note-text"
        style={{ fontSize: note === null ? undefined : `${noteSize(note, width, height)}px` }}
      >
        <p dir="auto">{note ?? `This line has ${countOf(timeline?.notes.length ?? 0, "note")}`}</p>
      </div>
      <p class="unseen" role="status">
        {note && `Note: ${note}`}
      </p>
      <CommandButton name="nextNote" kind={note === null ? "tool" : "icon"} />
    </div>
  );
}

function describePlace(timeline: Timeline | null, place: number): string {
  const deal = timeline && dealAtPlace(timeline, place - 1);
  if (!deal || place === 0) return "Before the first move";
  const stage = stageName(spanAtPlace(trickSpans(deal), place)?.number ?? null);
  return `Move ${place}: deal ${deal.number}, ${stage}`;
}

/** Writes the note on the move that was shown when it opened. */
export function NoteEditor() {
  const { snapshot, playback, close } = useTable();
  const [{ timeline, note }] = useState(snapshot);
  const move = timeline?.cursor ?? 0;
  const [text, setText] = useState(note ?? "");
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus({ preventScroll: true }), []);
  const excess = [...text.trim()].length - LONGEST_NOTE;

  /** The panel stays until Python has the note, so that a refusal or a dead kernel loses no text. */
  function send(text: string): void {
    playback.link.send({ type: "note", text, move }, (receipt) => {
      if (receipt?.answer) close();
    });
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (excess <= 0) send(text);
  }

  const unsaved = playback.link.page
    ? "This page does not save notes."
    : "To keep it, use game.save(path).";
  return (
    <Dialog
      size="strip"
      title="Note"
      subtitle={describePlace(timeline, move)}
      staysOpen
      actions={
        <>
          <p class={classes("aside", excess > 0 && "wrong")} role="status">
            {excess > 0 ? `${countOf(excess, "character")} too long` : !snapshot.saving && unsaved}
          </p>
          {note !== null && <Button label="Delete" onPress={() => send("")} />}
          <Button kind="primary" label="Save" enabled={excess <= 0} onPress={() => send(text)} />
        </>
      }
    >
      <textarea
        ref={box}
        class="note-box"
        aria-label="Note"
        placeholder="Enter saves. Shift+Enter starts a new line."
        dir="auto"
        rows={5}
        value={text}
        data-first
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </Dialog>
  );
}
