/** Helpers for an exported page inside a same-origin iframe, as in a notebook or a built site. */

const frame = window.frameElement as HTMLElement | null;
const THEME_CHECK_MS = 400;

/** export/pages.py gives the frame the site's colours. No event tells when those change. */
export function followTheme(): void {
  if (!frame?.matches(".hearts-frame")) return;
  const { style } = document.documentElement;
  const follow = () => {
    const { color, backgroundColor } = getComputedStyle(frame);
    style.setProperty("--jp-ui-font-color0", color);
    style.setProperty("--jp-layout-color1", backgroundColor);
  };
  follow();
  setInterval(follow, THEME_CHECK_MS);
}

export function fitFrameTo(content: HTMLElement): void {
  if (!frame) return;
  new ResizeObserver(() => {
    if (content.offsetHeight > 0) frame.style.height = `${content.offsetHeight + 1}px`;
  }).observe(content);
}
