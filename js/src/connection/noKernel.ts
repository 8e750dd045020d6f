import { type AnywidgetModel, jupyterModel } from "./lateStart";

/**
 * Shows a note in place of a widget that has no kernel, as on a built page, and returns whether
 * it did. widget/saved_picture.py finds the words by their class.
 */
export function showIfNoKernel(wrapper: object, el: HTMLElement): boolean {
  const model = jupyterModel(wrapper as AnywidgetModel);
  if (!model || model.comm) return false;
  const words = document.createElement("p");
  words.className = "hearts-no-kernel";
  words.textContent = "This Hearts table has no kernel behind it. Run its cell to play.";
  el.append(words);
  return true;
}
