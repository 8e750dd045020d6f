const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const TYPED_IN = "select, textarea, input:not([type=range], [type=checkbox], [type=radio])";
const TAB_STOPS =
  ":is(button, input, select, summary, [tabindex]):not([inert] *, [type=radio]:not(:checked))";

/** The index that an arrow, Home or End moves to among `count` items; null for any other key. */
export function indexAfterKey(key: string, index: number, count: number): number | null {
  if (key === "Home") return 0;
  if (key === "End") return count - 1;
  const step = STEPS[key];
  return step === undefined ? null : (index + step + count) % count;
}

/** Saving and running cells still work from the table; every other key stays in it. */
function isForNotebook(event: KeyboardEvent): boolean {
  const [target] = event.composedPath() as Element[];
  // Running the cell would take away the table, and with it what was being written.
  if (target?.matches("textarea")) return (event.ctrlKey || event.metaKey) && event.key === "s";
  const isEditing = target?.matches(TYPED_IN) && /^[acvxyz]$/i.test(event.key);
  // Some keyboards need AltGr for the brackets, which Windows reports as Ctrl and Alt.
  if (isEditing || event.getModifierState("AltGraph")) return false;
  return event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
}

/**
 * Notebook 7 reads keys on their way down, before anything in `host` can stop them. It skips
 * keys from under this attribute, so it is set outside the shadow root. Returns a cleanup function.
 */
export function shieldKeys(host: HTMLElement): () => void {
  function shield(event: KeyboardEvent): void {
    if (event.composedPath().includes(host)) {
      host.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event));
    }
  }
  addEventListener("keydown", shield, true);
  return () => removeEventListener("keydown", shield, true);
}

export interface Shortcut {
  /** One key, or several with spaces between. */
  shortcut?: string;
  enabled?: boolean;
  /** Holding the key down presses it again and again. */
  repeats?: boolean;
  onPress: () => void;
}

/** A control declares its keys in `aria-keyshortcuts`, and they press it. */
function shortcutsIn(table: HTMLElement): Shortcut[] {
  const controls = table.querySelectorAll<HTMLElement>("[aria-keyshortcuts]:not([inert] *)");
  return [...controls].map((control) => ({
    shortcut: control.getAttribute("aria-keyshortcuts") ?? "",
    repeats: control.hasAttribute("data-repeats"),
    onPress: () => control.click(),
  }));
}

/** Whether the key moves something within the focused part: a field, or a panel that scrolls. */
function isForTarget({ key }: KeyboardEvent, target: HTMLElement): boolean {
  if (key === "Escape") return false;
  // A presenter's clicker sends these, and must go on stepping whichever control was last used.
  if (key.startsWith("Page")) return !!target.closest(".dialog-body");
  if (target.matches(TYPED_IN)) return true;
  return (
    key in STEPS &&
    (!!target.closest("input, .dialog-body") ||
      (/^Arrow[UD]/.test(key) && !!target.closest(".pane")))
  );
}

/** While a panel is open, Tab goes round the table instead of out into the notebook. */
function keepTabInside(event: KeyboardEvent, table: HTMLElement): void {
  const stops = [...table.querySelectorAll<HTMLElement>(TAB_STOPS)].filter(
    (stop) => stop.tabIndex >= 0 && stop.getClientRects().length > 0,
  );
  if (event.shiftKey) stops.reverse();
  const ahead = event.shiftKey
    ? Node.DOCUMENT_POSITION_PRECEDING
    : Node.DOCUMENT_POSITION_FOLLOWING;
  if (stops.some((stop) => (event.target as Node).compareDocumentPosition(stop) & ahead)) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** Presses whatever has this key: one of `first`, or else a control in the table, or one of `more`. */
export function handleKey(
  event: KeyboardEvent,
  table: HTMLElement,
  more: Shortcut[] = [],
  first: Shortcut[] = [],
): void {
  const target = event.target as HTMLElement;
  const isTyping = target.matches(TYPED_IN);
  if (isForNotebook(event)) return;
  event.stopPropagation();
  if (event.key === "Tab" && table.querySelector(".dialog")) keepTabInside(event, table);

  // A held key would otherwise play card after card.
  if (event.repeat && !isTyping && ["Enter", " "].includes(event.key)) event.preventDefault();
  if (event.defaultPrevented || isForTarget(event, target)) return;
  if (event.altKey && !"[]<>".includes(event.key)) return;

  const pressed = [...first, ...shortcutsIn(table), ...more].find(({ shortcut }) =>
    shortcut?.toLowerCase().split(" ").includes(event.key.toLowerCase()),
  );
  if (pressed) {
    event.preventDefault();
    if (pressed.enabled !== false && (pressed.repeats || !event.repeat)) pressed.onPress();
  } else if (!target.closest(".dialog, .pane") && (event.key in STEPS || target === table)) {
    if (event.key in STEPS || event.key === " ") event.preventDefault();
    if (event.key in STEPS && !target.closest(".hand")) {
      table
        .querySelector<HTMLElement>(".hand [tabindex='0'], .curtain button")
        ?.focus({ preventScroll: true });
    }
  }
}
