/** A live page's data folder, kept as one entry of localStorage a file. */

const PREFIX = "hearts-widget/";

/** The stored files by name, or null where storage is forbidden, as in a sandboxed frame. */
export function storedFiles(): Record<string, string> | null {
  try {
    const own = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(own.map(([key, file]) => [key.slice(PREFIX.length), file]));
  } catch {
    return null;
  }
}

/** Saves the files, and returns whether there was room for them. */
export function storeFiles(files: Record<string, string>): boolean {
  try {
    for (const [name, file] of Object.entries(files)) localStorage.setItem(PREFIX + name, file);
    return true;
  } catch {
    return false;
  }
}
