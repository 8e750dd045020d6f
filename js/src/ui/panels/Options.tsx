import type { Seat } from "../../connection/protocol";
import { Button } from "../common/Button";
import { Choices, Switch } from "../common/fields";
import { COMPASS, SEATS } from "../common/seats";
import { useTable } from "../workspace/context";
import { Dialog, PanelButton, TabbedDialog } from "../workspace/Dialog";
import { OptionSwitch, useOptions } from "../workspace/options";
import { GameFields } from "./GameFields";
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
    <Switch
      label="Advice for these opponents"
      note={
        exploits
          ? "Advice counts on their habits, and may fail against people."
          : "Off, advice assumes that the others play well."
      }
      value={exploits}
      onChange={(on) => set({ adviser: on ? "expert" : "sound" })}
    />
  );
}

function PlayerFields() {
  const { levels, seats } = useTable().snapshot;
  const seated = levels.filter(({ id }) => seats.some(({ player }) => player === id));
  return (
    <>
      {SEATS.map((seat) => (
        <SeatRow seat={seat} />
      ))}
      {seated.map(({ label, about }) => (
        <p class="aside">
          <b>{label}.</b> {about}
        </p>
      ))}
      {seats.filter(({ player }) => player === "human").length > 1 && (
        <p class="aside">
          <b>People</b> take turns at this screen, with a curtain between their hands.
        </p>
      )}
    </>
  );
}

/** How the table looks and sounds at this screen. */
function TableFields() {
  const { role } = useTable().snapshot;
  const [{ hand_order }, set] = useOptions();
  return (
    <>
      <Choices<typeof hand_order>
        label="Sort cards"
        value={hand_order}
        choices={[
          ["suit", "By suit"],
          ["suit, high first", "High first"],
          ["rank", "By rank"],
        ]}
        onChange={(chosen) => set({ hand_order: chosen })}
      />
      <OptionSwitch
        name="four_colours"
        label="Four colours"
        note="Clubs are green, and diamonds blue."
      />
      {(role === "host" || role === "guest") && (
        <OptionSwitch
          name="autoplay"
          label="Autoplay"
          note="When you have only one legal card, it is played for you."
        />
      )}
      <OptionSwitch name="sounds" label="Sounds" />
    </>
  );
}

function CoachFields() {
  return (
    <>
      <OptionSwitch
        name="coach"
        label="Coach"
        note="It speaks up after a mistake, and offers to take it back."
      />
      <OptionSwitch
        name="idea_first"
        label="Hints: the idea first, then the card"
        note="The card is named only when you ask for it."
      />
      <AdviserSwitch />
    </>
  );
}

const PAGES = {
  Game: GameFields,
  Rules: RuleFields,
  Players: PlayerFields,
  Table: TableFields,
  Coach: CoachFields,
};

export function Options() {
  const { snapshot, close } = useTable();
  const done = <Button kind="primary" label="Done" onPress={close} />;
  if (snapshot.role !== "host") {
    return (
      <Dialog title="Options" actions={done}>
        <TableFields />
      </Dialog>
    );
  }
  return (
    <TabbedDialog
      size="tabbed"
      title="Options"
      pages={PAGES}
      actions={
        <>
          {snapshot.next_rules && (
            <>
              <p class="aside">The new rules start next match.</p>
              {!snapshot.past_match && <PanelButton label="Restart now" opens="newMatch" />}
            </>
          )}
          {done}
        </>
      }
    />
  );
}
