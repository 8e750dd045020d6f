import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { LinkDetails } from "../../connection/protocol";
import { Button } from "../common/Button";
import { COMPASS } from "../common/seats";

const COPIED_MS = 2000;

export const REACHES: [LinkDetails["reach"], string][] = [
  ["computer", "This computer"],
  ["network", "This network"],
];

interface Props {
  link: LinkDetails;
  onRevoke: () => void;
  children?: ComponentChildren;
}

/** One link to scan, copy or revoke. The Invite panel and an Invitation's output both show it. */
export function LinkCard({ link, onRevoke, children }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const title = link.seat === null ? "Watch-only link" : `Link for ${COMPASS[link.seat]}`;

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link.url);
    } catch {
      // A page served without HTTPS has no clipboard. At worst the link is left selected.
      field.current?.select();
      if (!document.execCommand("copy")) return;
    }
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  }

  return (
    <div class="link-card">
      <img src={link.qr} alt={`QR code: ${title}`} />
      <div>
        <b>{title}</b>
        <input ref={field} readOnly value={link.url} aria-label={title} />
        <p aria-live="polite">
          <Button kind="primary" label={isCopied ? "Copied" : "Copy link"} onPress={copy} />
          <Button label="Revoke" onPress={onRevoke} />
        </p>
        {children}
      </div>
    </div>
  );
}
