const RELOAD_MS = 3000;

/** Loads the large script that draws the cards, while the page is already connecting. */
export function loadScript<Module>(name: string, onLoad: (module: Module) => void): void {
  // A browser remembers a failed import until the page is loaded again.
  const tryAgain = () => setTimeout(() => location.reload(), RELOAD_MS);
  import(new URL(name, import.meta.url).href).then(onLoad, tryAgain);
}
