import { render } from "preact";
import type { Model } from "./link";
import { Director } from "./playback/director";
import { Shell } from "./shell/Shell";

export default {
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const host = document.createElement("div");
    host.className = "hearts-widget";
    const shadow = host.attachShadow({ mode: "open" });
    el.append(host);

    const director = new Director(model);
    render(
      <>
        <style>{STYLES}</style>
        <Shell director={director} host={host} />
      </>,
      shadow,
    );
    return () => {
      director.close();
      render(null, shadow);
      host.remove();
    };
  },
};
