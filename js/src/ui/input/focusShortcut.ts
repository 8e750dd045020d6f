const WIDGETS = ".hearts-widget, .hearts-exercise";
const TARGETS = [".dialog [data-first]", ".dialog", ".hand [tabindex='0']", ".shell", "button"];
export const FOCUS_KEY = /Mac|iPad/.test(navigator.userAgent) ? "⌥H" : "Alt+H";

/** The lowest table or exercise in sight, as after running its cell; or else the last one. */
function nearestWidget(): Element | undefined {
  const shown = [...document.querySelectorAll(WIDGETS)].filter((each) => each.clientWidth > 0);
  const isInSight = (each: Element) => {
    const { top, bottom } = each.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  return shown.findLast(isInSight) ?? shown.at(-1);
}

/** Lets Alt+H bring the focus here from anywhere in a notebook. Returns a cleanup function. */
export function addFocusShortcut(host: HTMLElement): () => void {
  function enter(event: KeyboardEvent): void {
    const isPressed = event.code === "KeyH" && event.altKey && !event.ctrlKey && !event.shiftKey;
    if (!isPressed || nearestWidget() !== host) return;
    event.preventDefault();
    event.stopPropagation();
    host.scrollIntoView({ block: "nearest" });
    for (const place of TARGETS) {
      host.shadowRoot?.querySelector<HTMLElement>(place)?.focus({ preventScroll: true });
      if (host.shadowRoot?.activeElement) return;
    }
  }
  addEventListener("keydown", enter, true);
  return () => removeEventListener("keydown", enter, true);
}
