// The script of a live page, which is written by export/live.py.

import { WorkerModel, type WorkerReport, type WorkerSetup } from "../connection/workerModel";
import {
  bytesOf,
  loadWidget,
  main,
  scriptAddress,
  showStartError,
  unpack,
} from "../pages/contents";
import { StoredFolder } from "../pages/storage";

interface Contents {
  /** The source of worker.js. */
  worker: string;
  runtime: string;
  setup: object;
}

const FULL = "This browser has no room left for this site, so the match is not being saved.";
const HELD_UP = "Still loading Expert. Play goes on as soon as it is here.";

/** A worker made from a blob shares the page's origin, if the page has one. */
function startWorker(source: string): Worker {
  const blob = new Blob([source], { type: "text/javascript" });
  const address = origin === "null" ? scriptAddress(source) : URL.createObjectURL(blob);
  return new Worker(address, { type: "module" });
}

/** Puts words in one of the page's notes, with their cause in small print, or empties it. */
function say(id: "failure" | "full" | "held-up", words: string, cause = ""): void {
  const small = Object.assign(document.createElement("small"), { textContent: cause });
  document.getElementById(id)?.replaceChildren(...(words ? [words, small] : []));
}

function fail(words: string, cause: string): void {
  main.querySelector(".progress")?.remove();
  say("failure", words, cause);
}

function failureText(stage: "runtime" | "table" | "expert", runtime: string): string {
  if (stage === "table") return "The table cannot start.";
  const lack =
    stage === "runtime"
      ? "This table needs Python (Pyodide)"
      : "Hints, the coach, the panels and the stronger players need NumPy";
  const advice = runtime.startsWith("file:")
    ? "A browser will not load it from a disk: serve this folder, as with “python -m http.server”."
    : "Check your connection and reload. If that does not help, tell whoever made this page.";
  return `${lack}, which could not be had from ${runtime}. ${advice}`;
}

async function start(): Promise<void> {
  const { setup, ...contents } = await unpack<Contents>("table");
  const runtime = new URL(contents.runtime, document.baseURI).href;
  const worker = startWorker(contents.worker);
  worker.postMessage(runtime);
  const folder = new StoredFolder();
  // A tab that was asleep has missed the events, so it also looks before each message.
  const passOnNews = () => {
    const news = folder.news();
    if (news) worker.postMessage(news);
  };
  let isOpen = false;
  worker.onerror = ({ message }) => fail("The table has stopped. Reload the page.", message);
  worker.onmessage = ({ data }: MessageEvent<WorkerReport>) => {
    if (data.type === "progress") {
      main.querySelector("progress")?.setAttribute("value", `${data.done}`);
      main.querySelector("[role=status]")?.replaceChildren(data.words);
    } else if (data.type === "failure") fail(failureText(data.stage, runtime), data.cause);
    else if (data.type === "held up") say("held-up", data.isHeldUp ? HELD_UP : "");
    else if (data.type === "files") say("full", folder.store(data.changes) ? "" : FULL);
    else if (data.type === "snapshot" && !isOpen) {
      isOpen = true;
      addEventListener("storage", passOnNews);
      try {
        show(new WorkerModel(worker, data.snapshot, passOnNews));
      } catch (error) {
        showStartError(error);
      }
    }
  };
  // The megabytes are unpacked while Python starts.
  const show = await loadWidget(await unpack<string>("widget"));
  const given: WorkerSetup = { setup, packages: bytesOf("packages"), files: folder.files };
  worker.postMessage(given, [given.packages.buffer]);
}

start().catch(showStartError);
