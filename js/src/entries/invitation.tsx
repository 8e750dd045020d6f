/** An Invitation as a cell's result. The link comes by message, so no saved state can hold it. */
import { render } from "preact";
import { recoverFromLateStart } from "../connection/lateStart";
import type { LinkDetails } from "../connection/protocol";
import { LinkCard } from "../ui/guests/LinkCard";

interface Model {
  send(message: { type: "link" | "revoke" }): void;
  on(event: string, listener: (message: { link: LinkDetails | null }) => void): void;
  off(event: string, listener: (message: { link: LinkDetails | null }) => void): void;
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

    model.on("msg:custom", hear);
    // Jupyter's event for a restart, after which the link is dead.
    model.on("comm_live_update", refresh);
    refresh();
    return () => {
      model.off("msg:custom", hear);
      model.off("comm_live_update", refresh);
      render(null, shadow);
      host.remove();
    };
  },
};
