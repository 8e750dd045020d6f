/** An Invitation as a cell's result. The link comes by message, so no saved state can hold it. */
import { render } from "preact";
import { askWhileLive, type Sender } from "../connection/askWhileLive";
import { recoverFromLateStart } from "../connection/lateStart";
import type { LinkDetails } from "../connection/protocol";
import { LinkCard } from "../ui/guests/LinkCard";

interface Model extends Sender<{ link: LinkDetails | null }> {
  send(message: { type: "link" | "revoke" }): void;
}

const REACHES: Record<LinkDetails["reach"], string> = {
  computer: 'It works only on this computer. For a phone, invite with address="0.0.0.0".',
  network: "It works across this network, unencrypted.",
  public: "It works wherever your public URL does.",
};

export default {
  initialize: recoverFromLateStart,
  render({ model, el }: { model: Model; el: HTMLElement }): () => void {
    const host = el.appendChild(document.createElement("div"));
    host.className = "hearts-invitation";
    const shadow = host.attachShadow({ mode: "open" });
    const ask = (type: "link" | "revoke") => model.send({ type });

    function show(link: LinkDetails | null, otherwise: string): void {
      render(
        <>
          <style>{STYLES}</style>
          {/* biome-ignore lint/a11y/noStaticElementInteractions: keeps keys from the notebook */}
          <div class="shell invitation" onKeyDown={(event) => event.stopPropagation()}>
            {link ? (
              <LinkCard link={link} onRevoke={() => ask("revoke")}>
                <small>
                  Whoever has it can {link.seat === null ? "watch" : "play this seat"}.{" "}
                  {REACHES[link.reach]}
                </small>
              </LinkCard>
            ) : (
              otherwise
            )}
          </div>
        </>,
        shadow,
      );
    }

    const hear = ({ link }: { link: LinkDetails | null }) =>
      show(link, "This invitation has ended. Run the cell again for a new link.");
    function refresh(): void {
      show(null, "This invitation’s link shows here while its kernel is running.");
      try {
        ask("link");
      } catch {
        // The kernel has gone. The text already shown allows for that.
      }
    }

    const stopListening = askWhileLive(model, refresh, hear);
    return () => {
      stopListening();
      render(null, shadow);
      host.remove();
    };
  },
};
