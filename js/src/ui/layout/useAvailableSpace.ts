import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { AvailableSpace } from "./frame";

/** The width to assume while the host is detached or hidden, and so has none. */
const USUAL_WIDTH = 934;

const windowSize = () => ({ width: innerWidth, height: innerHeight });

export function useAvailableSpace(
  host: HTMLElement,
  stage: RefObject<HTMLElement | null>,
): AvailableSpace {
  const [width, setWidth] = useState(host.clientWidth || USUAL_WIDTH);
  const [window, setWindow] = useState(windowSize);

  useLayoutEffect(() => {
    function measure(): void {
      if (host.clientWidth > 0) setWidth(host.clientWidth);
      const full = stage.current?.matches(".full") && stage.current;
      const size = full ? { width: full.offsetWidth, height: full.offsetHeight } : windowSize();
      if (size.height > 0) {
        setWindow((old) => (old.width === size.width && old.height === size.height ? old : size));
      }
    }
    const observer = new ResizeObserver(measure);
    for (const element of [host, stage.current]) if (element) observer.observe(element);
    addEventListener("resize", measure);
    return () => {
      observer.disconnect();
      removeEventListener("resize", measure);
    };
  }, [host]);

  return { width, window };
}
