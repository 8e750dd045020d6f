import type { Seat } from "../../connection/protocol";
import { Button } from "../common/Button";
import { Switch } from "../common/fields";
import { COMPASS, SEATS } from "../common/seats";
import { useTable } from "../workspace/context";
import { Dialog, PanelButton } from "../workspace/Dialog";
import { OptionSwitch, useOptions } from "../workspace/options";
import { RuleFields } from "./RuleFields";

function SeatRow({ seat }: { seat: Seat }) {
  const { snapshot } = useTable();
  const [{ names, players }, set] = useOptions();
  const state = snapshot.seats[seat];
  const player = players[seat] ?? state?.player;
  const offered = [{ id: "human", label: "Person" }, ...snapshot.levels];
  return (
    <div class="seat-row">
      <span>{COMPASS[seat]}</span>
      <input
        type="text"
        aria-label={`${COMPASS[seat]}’s name`}
        defaultValue={names[seat]}
        placeholder={names[seat]}
        spellcheck={false}
        autocomplete="off"
        onInput={(event) => set({ names: names.with(seat, event.currentTarget.value) })}
      />
      <select
        aria-label={`${COMPASS[seat]}’s player`}
        value={player}
        onChange={({ currentTarget: { value } }) =>
          set({ players: SEATS.map((other) => (other === seat ? value : null)) })
        }
      >
        {!offered.some(({ id }) => id === player) && (
          <option value={player}>{state?.player_label}</option>
        )}
        {offered.map(({ id, label }) => (
          <option value={id}>{label}</option>
        ))}
      </select>
    </div>
  );
}

function AdviserSwitch() {
  const [{ adviser }, set] = useOptions();
  if (adviser !== "sound" && adviser !== "expert") {
    return <p class="aside">Hints come from an adviser that was set in a cell.</p>;
  }
  const exploits = adviser === "expert";
  return (
    <>
      <Switch
        label="Advice for these opponents"
        value={exploits}
        onChange={(on) => set({ adviser: on ? "expert" : "sound" })}
      />
      <p class="aside">
        {exploits
          ? "Advice counts on their habits, and may fail against people."
          : "Off, advice assumes that the others play well."}
      </p>
    </>
  );
}

export function Options() {
  const { snapshot, close } = useTable();
  const seated = snapshot.levels.filter(({ id }) => snapshot.seats.some((s) => s.player === id));
  return (
    <Dialog
      size="large"
      title="Options"
      actions={
        <>
          {snapshot.next_rules && (
            <>
              <p class="aside">The new rules start with the next match.</p>
              <PanelButton label="Restart now" opens="newMatch" />
            </>
          )}
          <Button kind="primary" label="Done" onPress={close} />
        </>
      }
    >
      <div class="columns">
        <div>
          <h3>Rules</h3>
          <RuleFields />
        </div>
        <div>
          <h3>Players</h3>
          {SEATS.map((seat) => (
            <SeatRow seat={seat} />
          ))}
          {seated.map(({ label, about }) => (
            <p class="aside">
              <b>{label}.</b> {about}
            </p>
          ))}
          {snapshot.seats.filter(({ player }) => player === "human").length > 1 && (
            <p class="aside">
              <b>People</b> take turns at this screen, with a curtain between their hands.
            </p>
          )}
          <OptionSwitch name="coach" label="Coach: speak up after a mistake" />
          <OptionSwitch name="idea_first" label="Hints: the idea first, then the card" />
          <AdviserSwitch />
        </div>
      </div>
    </Dialog>
  );
}
