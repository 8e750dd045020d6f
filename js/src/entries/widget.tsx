import { recoverFromLateStart } from "../connection/lateStart";
import type { Model } from "../connection/link";
import { showIfNoKernel } from "../connection/noKernel";
import { Playback } from "../ui/playback/playback";
import { Shell } from "../ui/table/Shell";
import { mount } from "./mount";

export default {
  initialize: recoverFromLateStart,
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    if (showIfNoKernel(model, el)) return () => {};
    const playback = new Playback(model);
    const remove = mount(el, "hearts-widget", (host) => <Shell playback={playback} host={host} />);
    return () => {
      playback.close();
      remove();
    };
  },
};
