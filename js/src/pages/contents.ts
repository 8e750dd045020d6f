/** Reads what export/pages.py has packed into an exported page. */

export const main = document.querySelector("main") as HTMLElement;

export function bytesOf(id: string): Uint8Array<ArrayBuffer> {
  const letters = atob(document.getElementById(id)?.textContent ?? "");
  // Several times quicker than Uint8Array.from, which matters for a live page's megabytes.
  return new Uint8Array(letters.length).map((_, place) => letters.charCodeAt(place));
}

export function unpack<Contents>(id: string): Promise<Contents> {
  const stream = new Blob([bytesOf(id)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** A URL for importing this source. It is a data URL, since a sandboxed frame cannot own a blob. */
export const scriptAddress = (source: string): string =>
  `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;

/** Gives a function that shows a bundle's widget over a stand-in model, in place of all else. */
export async function loadWidget(bundle: string): Promise<(model: object) => void> {
  const { render } = (await import(scriptAddress(bundle))).default;
  return (model) => {
    main.replaceChildren();
    render({ model, el: main });
  };
}

export function showStartError(error: unknown): void {
  const apology = document.createElement("p");
  apology.textContent = `This page cannot start: the file is damaged, or the browser too old. ${error}`;
  main.append(apology);
}
