import { type ComponentChild, render } from "preact";
import { addFocusShortcut } from "../ui/input/focusShortcut";
import { shieldKeys } from "../ui/input/keys";

/** Draws in a shadow root under `el`, with the bundle's styles. Returns a cleanup function. */
export function mount(
  el: HTMLElement,
  className: string,
  content: (host: HTMLElement) => ComponentChild,
): () => void {
  const host = document.createElement("div");
  host.className = className;
  const shadow = host.attachShadow({ mode: "open" });
  el.append(host);
  const cleanups = [shieldKeys(host), addFocusShortcut(host)];
  render(
    <>
      <style>{STYLES}</style>
      {content(host)}
    </>,
    shadow,
  );
  return () => {
    for (const cleanup of cleanups) cleanup();
    render(null, shadow);
    host.remove();
  };
}
