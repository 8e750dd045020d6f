/** A live page's data folder, kept as one entry of localStorage a file, which all tabs share. */

import type { FileChanges, Files } from "../connection/workerModel";

const PREFIX = "hearts-widget/";

/** The stored files, or null where storage is forbidden, as in a sandboxed frame. */
function storedFiles(): Files | null {
  try {
    const own = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(own.map(([key, file]) => [key.slice(PREFIX.length), file]));
  } catch {
    return null;
  }
}

/** The page's side of export/browser_folder.py. */
export class StoredFolder {
  /** The files as this tab's worker has them. */
  readonly files = storedFiles();

  /** The files that other tabs have stored since the last call, if there are any. */
  news(): Files | null {
    const { files } = this;
    const stored = Object.entries((files && storedFiles()) ?? {});
    const changed = stored.filter(([name, file]) => file !== files?.[name]);
    if (changed.length === 0) return null;
    const news = Object.fromEntries(changed);
    Object.assign(files as Files, news);
    return news;
  }

  /** Stores each file that no other tab has changed, and returns whether there was room. */
  store(changes: FileChanges): boolean {
    try {
      for (const [name, { before, after }] of Object.entries(changes)) {
        if (this.files) this.files[name] = after;
        const stored = localStorage.getItem(PREFIX + name);
        if (stored === null || stored === before) localStorage.setItem(PREFIX + name, after);
      }
      return true;
    } catch {
      return false;
    }
  }
}
