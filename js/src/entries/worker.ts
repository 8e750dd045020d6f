// A live page's web worker, which runs export/in_page.py in Pyodide. It deals with Python alone,
// and loads NumPy and Expert while the reader looks at the cards.

import type { WorkerReport, WorkerRequest, WorkerSetup } from "../connection/workerModel";
import { loadProduct } from "../pages/product";
import { PACKAGES_FOLDER, startPython } from "../pages/python";

const NO_NUMPY = "That needs NumPy, which this page could not load. Reload it to try again.";

type Pyodide = Awaited<ReturnType<typeof startPython>>;

/** in_page.py's LiveTable. */
interface LiveTable {
  needs_numpy(message: string): boolean;
  handle(message: string): void;
  receive_files(files: string): void;
  load_expert(product: unknown): Iterable<unknown>;
  do_without_numpy(why: string): void;
}

const report = (message: WorkerReport): void => postMessage(message);
const causeOf = (error: unknown): string => (error instanceof Error ? error.message : `${error}`);
const letMessagesIn = () => new Promise((resolve) => setTimeout(resolve));

function openTable(pyodide: Pyodide, { packages, setup, files }: WorkerSetup): LiveTable {
  pyodide.unpackArchive(packages, "zip", { extractDir: PACKAGES_FOLDER });
  const { LiveTable } = pyodide.pyimport("hearts_widget.export.in_page");
  return LiveTable(JSON.stringify({ setup, files }), (json: string) => report(JSON.parse(json)));
}

async function loadExpert(pyodide: Pyodide, table: LiveTable): Promise<void> {
  try {
    await pyodide.loadPackage("numpy");
    if (!pyodide.loadedPackages.numpy) throw new Error("NumPy is missing or damaged.");
    for (const _ of table.load_expert(await loadProduct())) await letMessagesIn();
  } catch (error) {
    table.do_without_numpy(NO_NUMPY);
    report({ type: "failure", stage: "expert", cause: causeOf(error) });
  }
}

/** Handles messages in order. While Expert loads, one that needs it holds up those behind it. */
async function serve(pyodide: Pyodide, table: LiveTable): Promise<void> {
  const waiting: string[] = [];
  let isLoading = true;
  const handleWaiting = () => {
    while (waiting[0] && !(isLoading && table.needs_numpy(waiting[0]))) {
      table.handle(waiting.shift() as string);
    }
    if (isLoading) report({ type: "held up", isHeldUp: waiting.length > 0 });
  };
  self.onmessage = ({ data }: MessageEvent<WorkerRequest>) => {
    if (typeof data === "string") waiting.push(data);
    else table.receive_files(JSON.stringify(data));
    handleWaiting();
  };
  await loadExpert(pyodide, table);
  isLoading = false;
  report({ type: "held up", isHeldUp: false });
  handleWaiting();
}

function nextMessage<Message>(): Promise<Message> {
  return new Promise((resolve) => {
    self.onmessage = ({ data }) => resolve(data);
  });
}

async function start(): Promise<void> {
  let stage: "runtime" | "table" = "runtime";
  try {
    const runtime = await nextMessage<string>();
    report({ type: "progress", done: 0.15, words: "Fetching Python…" });
    const [given, pyodide] = await Promise.all([nextMessage<WorkerSetup>(), startPython(runtime)]);
    stage = "table";
    report({ type: "progress", done: 0.7, words: "Dealing…" });
    await serve(pyodide, openTable(pyodide, given));
  } catch (error) {
    report({ type: "failure", stage, cause: causeOf(error) });
  }
}

start();
