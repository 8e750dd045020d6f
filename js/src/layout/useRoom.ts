import { useLayoutEffect, useState } from "preact/hooks";
import type { Room } from "./frame";

/** Stands in while the host is detached or hidden, and so has no width. */
const USUAL = 934;

const windowSize = () => ({ width: innerWidth, height: innerHeight });

export function useRoom(host: HTMLElement): Room {
  const [width, setWidth] = useState(host.clientWidth || USUAL);
  const [window, setWindow] = useState(windowSize);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => host.clientWidth > 0 && setWidth(host.clientWidth));
    const resized = () => setWindow(windowSize());
    observer.observe(host);
    addEventListener("resize", resized);
    return () => {
      observer.disconnect();
      removeEventListener("resize", resized);
    };
  }, [host]);

  return { width, window };
}
