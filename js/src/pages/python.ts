/** Starts Pyodide in a live page's worker. */

export const PACKAGES_FOLDER = "/packages";

/**
 * Python's zipimporter compiles each module twice, first just to learn its file's name. Pyodide's
 * standard library is a zip of sources, so that would be nearly half of its start.
 */
const SITE_CUSTOMIZE = `
import sys, zipimport

class Importer(zipimport.zipimporter):
    def get_filename(self, name):
        ending = "/__init__.py" if self.is_package(name) else ".py"
        return f"{self.archive}/{self.prefix}{name.rpartition('.')[2]}{ending}"

sys.path_hooks.insert(0, Importer)
sys.path_importer_cache.clear()
sys.path.insert(0, "${PACKAGES_FOLDER}")
`;

interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, text: string): void;
}

/** Pyodide waits for ever for a file that is missing. */
async function requireFile(address: string): Promise<void> {
  const { status } = await fetch(address, { method: "HEAD" });
  if (status === 404) throw new Error(`${address.split("/").pop()} is missing.`);
}

export async function startPython(indexURL: string) {
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const fsInit = async (files: FileSystem, { sitePackages }: { sitePackages: string }) => {
    files.mkdirTree(PACKAGES_FOLDER);
    files.writeFile(`${sitePackages}/sitecustomize.py`, SITE_CUSTOMIZE);
  };
  const needed = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
  const [pyodide] = await Promise.all([
    loadPyodide({ indexURL, fsInit }),
    ...needed.map((name) => requireFile(indexURL + name)),
  ]);
  return pyodide;
}
