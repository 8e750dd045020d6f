import type { AudienceLink } from "../../connection/protocol";
import { Button } from "../common/Button";
import { Choices } from "../common/fields";
import { REACHES } from "../guests/LinkCard";
import type { Press } from "./pollButtons";

/** The link as it is to be typed, with the code in threes. A gap would be typed as a space. */
function Address({ url }: { url: string }) {
  const [place = "", code = ""] = url.replace(/^http:\/\//, "").split("#");
  return (
    <a class="room-address" href={url} target="_blank" rel="noreferrer">
      {place}
      <b>
        #
        {code.match(/.../g)?.map((three) => (
          <span>{three}</span>
        ))}
      </b>
    </a>
  );
}

interface Props {
  link: AudienceLink;
  /** Leaves out the QR code, when the votes need its room. */
  isBrief: boolean;
  press: Press;
}

/** How a student joins, and who is able to. */
export function JoinCode({ link, isBrief, press }: Props) {
  return (
    <div class="room-join">
      {!isBrief && <img src={link.qr} alt="QR code of the audience’s link" />}
      <div>
        <Address url={link.url} />
        {link.reach === "computer" && !isBrief && (
          <>
            <p>
              <b>Phones cannot reach this yet.</b> It works on this computer alone. Open it to the
              network, or pass <code>address="0.0.0.0"</code> to Audience.
            </p>
            <Button label="Open to this network" onPress={() => press("reach", "network")} />
          </>
        )}
      </div>
    </div>
  );
}

export function LinkSettings({ link, press }: Omit<Props, "isBrief">) {
  return (
    <details class="room-settings">
      <summary>Link settings</summary>
      {link.reach !== "public" && (
        <Choices
          label="Works on"
          value={link.reach}
          choices={REACHES}
          onChange={(reach) => press("reach", reach)}
        />
      )}
      <p>{link.exposure ?? "Only this computer can open the link."}</p>
      <Button label="End the link" onPress={() => press("end")} />
    </details>
  );
}
