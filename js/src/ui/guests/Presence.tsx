import type { Seat, SeatState } from "../../connection/protocol";
import { useTable } from "../workspace/context";

/** Whether a computer is playing a seat whose guest still has a link. */
export const isPlayedByComputer = ({ player, link }: SeatState): boolean =>
  link !== null && player !== "guest" && player !== "human";

export const isAbsent = ({ player, link }: SeatState): boolean =>
  player === "guest" && link !== "connected";

/** A tag on a guest's plate. */
export function Presence({ seat }: { seat: Seat }) {
  const { snapshot } = useTable();
  const state = snapshot.seats[seat];
  if (!state || !snapshot.people) return null;
  if (isAbsent(state)) return <span class="presence presence-away">Away</span>;
  if (state.link && state.player === "human")
    return <span class="presence presence-covered">Host</span>;
  if (isPlayedByComputer(state)) return <span class="presence presence-covered">Computer</span>;
  return state.player === "guest" ? <span class="presence" title="Connected" /> : null;
}

/** The tags under the deal's number: how many are watching, and whether the host sees all. */
export function PeopleTags() {
  const { people, role } = useTable().snapshot;
  if (!people) return null;
  return (
    <span class="people-marks">
      {people.host_sees_all && role !== "host" && <span class="people-alert">Host sees all</span>}
      {people.watchers > 0 && <span>{people.watchers} watching</span>}
    </span>
  );
}
