import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Fills the screen with the stage, or only the window where the browser refuses (in a frame). */
export function useFullScreen(host: HTMLElement, stage: RefObject<HTMLElement | null>) {
  const [isFull, setFull] = useState(false);

  useLayoutEffect(() => {
    const element = stage.current;
    if (!isFull || !element) return;
    // Only the top layer escapes the notebook's clipping, which traps even a fixed element.
    let isWanted = true;
    // A frame may be far taller than the part of it that is seen, as a VS Code notebook is.
    const inSight = new IntersectionObserver(([entry]) => {
      inSight.disconnect();
      if (!entry || entry.intersectionRatio > 0.99 || !entry.isIntersecting) return;
      const { top, height } = entry.intersectionRect;
      Object.assign(element.style, { top: `${top}px`, height: `${height}px` });
    });
    function fillWindow(): void {
      if (!element || !isWanted) return;
      element.popover = "manual";
      element.showPopover?.();
      inSight.observe(element);
    }
    const changed = () => element.matches(":fullscreen") || setFull(false);
    element.addEventListener("fullscreenchange", changed);
    (element.requestFullscreen?.() ?? Promise.reject()).catch(fillWindow);
    return () => {
      isWanted = false;
      element.removeEventListener("fullscreenchange", changed);
      if (element.matches(":fullscreen")) document.exitFullscreen();
      inSight.disconnect();
      element.removeAttribute("popover");
      element.removeAttribute("style");
      host.style.minHeight = "";
    };
  }, [isFull]);

  function fill(on: boolean): void {
    // The notebook would otherwise scroll, and might put the collapsed cell out of its window.
    if (on) host.style.minHeight = `${host.offsetHeight}px`;
    setFull(on);
  }
  return [isFull, fill] as const;
}
