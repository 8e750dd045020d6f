import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LinkList, Question, Seat } from "../../connection/protocol";
import { Button } from "../common/Button";
import { Choices } from "../common/fields";
import { SEATS } from "../common/seats";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";
import { OptionSwitch } from "../workspace/options";
import { LinkCard, REACHES } from "./LinkCard";
import { SeatPicker } from "./SeatPicker";

function useLinks() {
  const { snapshot, playback } = useTable();
  const [answer, setAnswer] = useState<LinkList | null>(null);
  const [error, setError] = useState("");
  function ask(question: Question): void {
    setError("");
    playback.link.ask<LinkList>(question).then(setAnswer, ({ message }) => setError(message));
  }
  // A cell may invite or revoke while the panel is open.
  const linked = snapshot.seats.map(({ link }) => link !== null).join();
  useLayoutEffect(() => ask({ type: "links" }), [linked]);
  return { answer, error, ask };
}

export function Invite() {
  const { snapshot } = useTable();
  const { answer, error, ask } = useLinks();
  const [chosen, choose] = useState<Seat | null>();
  const side = useRef<HTMLElement>(null);
  const linkOf = (seat?: Seat | null) => answer?.links.find((link) => link.seat === seat);
  const shown = linkOf(chosen) ?? answer?.links[0];

  useLayoutEffect(() => {
    if (chosen !== undefined) side.current?.scrollIntoView({ block: "nearest" });
  }, [chosen, shown?.url, error]);

  function button(seat: Seat | null) {
    function press(): void {
      choose(seat);
      if (!linkOf(seat)) ask({ type: "invite", seat });
    }
    const isOn = linkOf(seat) && shown?.seat === seat;
    return <Button label={linkOf(seat) ? "Link" : "Invite"} isOn={isOn} onPress={press} />;
  }

  return (
    <Dialog size="large" title="Invite">
      <div class="columns invite">
        <section>
          {SEATS.map((seat) => (
            <SeatPicker seat={seat}>{button(seat)}</SeatPicker>
          ))}
          <div class="field" role="group" aria-label="Watchers">
            <span>
              <b>Watchers</b>
              <small>{snapshot.people?.watchers || "None"} connected · They see no hand</small>
            </span>
            {button(null)}
          </div>
          {snapshot.people && (
            <>
              <OptionSwitch name="guest_hints" label="Guests may ask for hints" />
              <OptionSwitch name="guest_undo" label="Guests may undo" />
            </>
          )}
        </section>
        <section ref={side} class="invite-side">
          {error && <p role="alert">{error}</p>}
          {shown && answer ? (
            <>
              <LinkCard link={shown} onRevoke={() => ask({ type: "revoke", seat: shown.seat })} />
              {answer.reach !== "public" && (
                <Choices
                  label="Works on"
                  value={answer.reach}
                  choices={REACHES}
                  onChange={(reach) => ask({ type: "links", reach })}
                />
              )}
              <small>
                {answer.exposure ?? "Phones need “This network”, which changes every link."}
              </small>
            </>
          ) : (
            <p class="invite-blank">
              Invite a guest to any seat. They get a link that opens in any browser, with nothing to
              install.
            </p>
          )}
        </section>
      </div>
    </Dialog>
  );
}
