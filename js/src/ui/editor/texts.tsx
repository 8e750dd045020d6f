import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../common/Button";

const EXAMPLE = `Hand: ♠Q975 ♥A109 ♦J5 ♣Q974
Passed left: 5♦ J♦ 7♠
Received: 8♥ K♦ A♦
2♣ J♠ 4♣ 3♣
5♠ 7♠ 10♠ A♠
… a trick a line, as far as you got`;

interface Props {
  text: string;
  onInput: (text: string) => void;
  onDone: () => void;
}

export function PasteBox({ text, onInput, onDone }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus({ preventScroll: true }), []);
  return (
    <textarea
      ref={box}
      class="editor-paste"
      aria-label="The game as text"
      placeholder={EXAMPLE}
      spellcheck={false}
      autocapitalize="off"
      value={text}
      onInput={(event) => onInput(event.currentTarget.value)}
      onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && onDone()}
    />
  );
}

/** The line of Python that makes the position, once it is a possible one. */
export function PythonLine({ text }: { text: string }) {
  const box = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState("");
  function copy(): void {
    // A page that is not served over HTTPS has no clipboard, so the line is selected as well.
    if (box.current) getSelection()?.selectAllChildren(box.current);
    navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => {},
    );
  }
  return (
    <div class="editor-python">
      <code ref={box}>{text || "The line of Python that makes the position appears here."}</code>
      <Button label={text && copied === text ? "Copied" : "Copy"} enabled={!!text} onPress={copy} />
    </div>
  );
}
