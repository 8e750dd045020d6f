// The script of a live page, which is written by export/live.py.

import { WorkerModel, type WorkerReport, type WorkerSetup } from "../connection/workerModel";
import { bytesOf, main, scriptAddress, show, showStartError, unpack } from "../pages/contents";
import { storedFiles, storeFiles } from "../pages/storage";

interface Contents {
  /** The sources of widget.js and worker.js. */
  bundle: string;
  worker: string;
  runtime: string;
  setup: object;
}

const FULL = "This browser has no room left for this site, so the match is not being saved.";

/** A worker made from a blob shares the page's origin, if the page has one. */
function startWorker(source: string): Worker {
  const blob = new Blob([source], { type: "text/javascript" });
  const address = origin === "null" ? scriptAddress(source) : URL.createObjectURL(blob);
  return new Worker(address, { type: "module" });
}

function warn(words: string, cause = ""): void {
  main.querySelector(".progress")?.remove();
  const alert = document.querySelector("[role=alert]") as HTMLElement;
  const small = Object.assign(document.createElement("small"), { textContent: cause });
  alert.replaceChildren(...(words ? [words, small] : []));
}

function noRuntimeText(runtime: string): string {
  const advice = runtime.startsWith("file:")
    ? "A browser will not load it from a disk: serve this folder, as with “python -m http.server”."
    : "Check your connection and reload. If that does not help, tell whoever made this page.";
  return `This table needs Python (Pyodide and NumPy), which could not be had from ${runtime}. ${advice}`;
}

async function start(): Promise<void> {
  const { bundle, setup, ...contents } = await unpack<Contents>("table");
  const runtime = new URL(contents.runtime, document.baseURI).href;
  const worker = startWorker(contents.worker);
  let model: WorkerModel | undefined;
  worker.onerror = ({ message }) => warn("The table has stopped. Reload the page.", message);
  worker.onmessage = ({ data }: MessageEvent<WorkerReport>) => {
    if (data.type === "progress") {
      main.querySelector("progress")?.setAttribute("value", `${data.done}`);
      main.querySelector("[role=status]")?.replaceChildren(data.words);
    } else if (data.type === "failure") {
      const words = data.stage === "runtime" ? noRuntimeText(runtime) : "The table cannot start.";
      warn(words, data.cause);
    } else if (data.type === "files") warn(storeFiles(data.files) ? "" : FULL);
    else if (data.type === "snapshot" && !model) {
      model = new WorkerModel(worker, data.snapshot);
      show(bundle, model).catch(showStartError);
    }
  };
  const first: WorkerSetup = {
    runtime,
    setup,
    packages: bytesOf("packages"),
    files: storedFiles(),
  };
  worker.postMessage(first, [first.packages.buffer]);
}

start().catch(showStartError);
