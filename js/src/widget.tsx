import { recoverFromLateStart } from "./lateStart";
import type { Model } from "./link";
import { mount } from "./mount";
import { Director } from "./playback/director";
import { Shell } from "./shell/Shell";

export default {
  initialize: recoverFromLateStart,
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const director = new Director(model);
    const remove = mount(el, "hearts-widget", (host) => <Shell director={director} host={host} />);
    return () => {
      director.close();
      remove();
    };
  },
};
