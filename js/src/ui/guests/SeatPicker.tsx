import type { ComponentChildren } from "preact";
import type { Seat } from "../../connection/protocol";
import { COMPASS } from "../common/seats";
import { useTable } from "../workspace/context";

const LINK_STATES = { connected: "Here", away: "Away" };

/** Who plays a seat. Choosing a computer hands a guest's seat over; "Guest" hands it back. */
export function SeatPicker({ seat, children }: { seat: Seat; children: ComponentChildren }) {
  const { snapshot, playback } = useTable();
  const state = snapshot.seats[seat];
  if (!state) return null;
  const { name, player, link } = state;
  const place = COMPASS[seat];
  const players = new Map([["human", "Person here"]]);
  if (link || player === "guest") players.set("guest", "Guest");
  for (const { id, label } of snapshot.levels) players.set(id, label);
  if (!players.has(player)) players.set(player, state.player_label);
  const status = link ? LINK_STATES[link] : player === "guest" && "Needs a link";
  return (
    <div class="field" role="group" aria-label={place}>
      <span>
        <bdi>{name}</bdi>
        <small>{[name !== place && place, status].filter(Boolean).join(" · ")}</small>
      </span>
      <select
        aria-label={`${place}'s player`}
        value={player}
        onChange={(event) =>
          playback.link.send({ type: "seat", seat, player: event.currentTarget.value })
        }
      >
        {[...players].map(([id, label]) => (
          <option value={id}>{label}</option>
        ))}
      </select>
      {children}
    </div>
  );
}
