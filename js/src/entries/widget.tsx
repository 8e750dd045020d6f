import { recoverFromLateStart } from "../connection/lateStart";
import type { Model } from "../connection/link";
import { saidNoKernel } from "../connection/noKernel";
import { Director } from "../ui/playback/director";
import { Shell } from "../ui/table/Shell";
import { mount } from "./mount";

export default {
  initialize: recoverFromLateStart,
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    if (saidNoKernel(model, el)) return () => {};
    const director = new Director(model);
    const remove = mount(el, "hearts-widget", (host) => <Shell director={director} host={host} />);
    return () => {
      director.close();
      remove();
    };
  },
};
