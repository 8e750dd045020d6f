// A live page's web worker, which runs export/in_page.py in Pyodide.

import type { WorkerReport, WorkerSetup } from "../connection/workerModel";
import { loadProduct } from "../pages/product";

const FOLDER = "/packages";
const report = (message: WorkerReport): void => postMessage(message);

async function loadRuntime(indexURL: string) {
  report({ type: "progress", done: 0.1, words: "Fetching Python…" });
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  // Pyodide waits for ever for a file that is missing.
  for (const name of ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]) {
    const { status } = await fetch(indexURL + name, { method: "HEAD" });
    if (status === 404) throw new Error(`${name} is missing.`);
  }
  const pyodide = await loadPyodide({ indexURL, packages: ["numpy"] });
  if (!pyodide.loadedPackages.numpy) throw new Error("NumPy is missing or damaged.");
  report({ type: "progress", done: 0.55, words: "Starting Python…" });
  pyodide.runPython("import numpy");
  return pyodide;
}

async function start({ runtime, packages, setup, files }: WorkerSetup): Promise<void> {
  let stage: "runtime" | "table" = "runtime";
  try {
    const pyodide = await loadRuntime(runtime);
    stage = "table";
    report({ type: "progress", done: 0.75, words: "Dealing…" });
    pyodide.unpackArchive(packages, "zip", { extractDir: FOLDER });
    pyodide.runPython(`import sys; sys.path.insert(0, "${FOLDER}")`);
    const { open_table } = pyodide.pyimport("hearts_widget.export.in_page");
    const post = (json: string) => report(JSON.parse(json));
    const handle = open_table(JSON.stringify({ setup, files }), post, await loadProduct());
    self.onmessage = ({ data }) => handle(data);
  } catch (error) {
    report({ type: "failure", stage, cause: error instanceof Error ? error.message : `${error}` });
  }
}

self.onmessage = ({ data }) => start(data);
