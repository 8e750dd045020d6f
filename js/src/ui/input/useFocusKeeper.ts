import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** On a poll's felt, a ring round one card would look like a hint. */
const OWN_CARD = ".felt:not(.polled) .hand [tabindex='0']";
const LANDING_PLACES = [".dialog [data-first]", ".dialog", ".curtain", OWN_CARD];

/**
 * Keeps the focus in the table when the focused card is played or a panel opens or closes.
 * Dropped focus would go to the notebook, where the next key could cut or delete a cell.
 * A table that does not have the focus never takes it.
 */
export function useFocusKeeper(root: RefObject<HTMLElement | null>): void {
  const opener = useRef<HTMLElement | null>(null);
  const active = () => (root.current?.getRootNode() as ShadowRoot | undefined)?.activeElement;
  // Read while rendering, before the page changes and the element may be gone.
  const before = active() as HTMLElement | null | undefined;

  useLayoutEffect(() => {
    const table = root.current;
    if (!table || !before) return;
    const isUsable = (element: Element | null | undefined): element is HTMLElement =>
      !!element?.isConnected && !element.closest("[inert]");
    const dialog = table.querySelector(".dialog");
    const now = active();
    if (isUsable(now) && now !== table && (!dialog || dialog.contains(now) || now === before))
      return;

    if (dialog && before.closest(".controls")) opener.current = before;
    const places = LANDING_PLACES.map((selector) => table.querySelector(selector));
    const target = [opener.current, ...places].find(isUsable) ?? table;
    if (!dialog) opener.current = null;
    target.focus({ preventScroll: true });
  });
}

/** Focuses `part` itself whenever a redraw inside it removes the focused element. */
export function useFocusFallback(part: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const fallback = part.current;
    if (!fallback) return;
    let focused: Element | null = null;
    fallback.addEventListener("focusin", ({ target }) => {
      focused = target as Element;
    });
    // Removal may fire this too, while the element is still in the page.
    fallback.addEventListener("focusout", () =>
      queueMicrotask(() => {
        if (focused?.isConnected && !focused.matches(":focus")) focused = null;
      }),
    );
    const observer = new MutationObserver(() => {
      if (focused?.isConnected === false) fallback.focus({ preventScroll: true });
    });
    observer.observe(fallback, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
}
