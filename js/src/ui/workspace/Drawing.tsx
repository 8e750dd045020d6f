import { type ComponentChild, h } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

type Field = HTMLInputElement | HTMLSelectElement;

export interface DrawingProps {
  /** From `drawing/` in Python, which has escaped all text. */
  html: string;
  /** While a newer drawing is awaited, fields keep what the user has set. */
  busy?: boolean;
  /**
   * An element with `data-act` was pressed, and gives its `data-value`; or is a field, and gives
   * its value. `settled` is false while a slider is still being dragged.
   */
  onAct?: (act: string, value: string, settled: boolean) => void;
}

const isField = (element: Element): element is Field => element.matches("input, select");

function toPreact(node: Node): ComponentChild {
  if (!(node instanceof Element)) return node.nodeType === Node.TEXT_NODE ? node.textContent : null;
  const props: Record<string, unknown> = { key: node.getAttribute("data-key") ?? undefined };
  for (const { name, value } of node.attributes) props[name] = value;
  // Preact would set these as properties, and so pull a slider out from under the pointer.
  delete props.selected;
  if (isField(node)) {
    props["data-drawn-value"] = props.value ?? node.value;
    delete props.value;
  }
  if ("open" in props) props.open = true;
  return h(node.localName, props, ...[...node.childNodes].map(toPreact));
}

function parse(html: string): ComponentChild[] {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.childNodes].map(toPreact);
}

/** Shows a drawing. Redraws are diffed, so focus, scrolling and a drag all carry on. */
export function Drawing({ html, busy = false, onAct }: DrawingProps) {
  const root = useRef<HTMLDivElement>(null);
  const dragged = useRef<Element | null>(null);
  const nodes = useMemo(() => parse(html), [html]);

  useLayoutEffect(() => {
    for (const field of root.current?.querySelectorAll<Field>("[data-drawn-value]") ?? []) {
      const isNew = !field.dataset.shown;
      if (isNew || (!busy && field !== dragged.current)) {
        field.value = field.dataset.drawnValue ?? "";
        field.dataset.shown = "true";
      }
    }
  }, [nodes, busy]);

  const report = (event: Event) => {
    const element = (event.target as Element).closest("[data-act]");
    if (!element || element.getAttribute("aria-disabled") === "true") return;
    const act = element.getAttribute("data-act") ?? "";
    if (!isField(element)) {
      if (event.type === "click") onAct?.(act, element.getAttribute("data-value") ?? "", true);
    } else if (event.type === "change") {
      dragged.current = null;
      onAct?.(act, element.value, true);
    } else if (event.type === "input" && element.type === "range") {
      dragged.current = element;
      onAct?.(act, element.value, false);
    }
  };
  const pressByKey = (event: KeyboardEvent) => {
    const target = event.target as Element;
    if (!["Enter", " "].includes(event.key) || event.shiftKey) return;
    if (!target.matches("[data-act]:not(button, input, select)")) return;
    event.preventDefault();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  };
  const release = () => {
    dragged.current = null;
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the drawing's own controls
    <div
      ref={root}
      class="drawn"
      style="--drawing-size: 1em; --drawing-padding: 0; --drawing-border: none"
      aria-busy={busy}
      onClick={report}
      onInput={report}
      onChange={report}
      onKeyDown={pressByKey}
      onPointerUp={release}
      onPointerCancel={release}
    >
      {nodes}
    </div>
  );
}
