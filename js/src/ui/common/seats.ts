import type { BoardPosition, Direction, Seat, Snapshot } from "../../connection/protocol";

export const SEATS: readonly Seat[] = [0, 1, 2, 3];
export const COMPASS = ["South", "West", "North", "East"] as const;
export const PASS_PLACES: Record<Direction, number> = { hold: 0, left: 1, across: 2, right: 3 };

export function clockwise(seat: Seat, places: number): Seat {
  return ((((seat + places) % 4) + 4) % 4) as Seat;
}

/** A seat's place on the felt, clockwise from the bottom. */
export const sideOf = (position: BoardPosition, seat: Seat): number =>
  clockwise(seat, -position.seat);

export function nameOf(position: BoardPosition, seat: Seat): string {
  return position.seats[seat]?.name ?? COMPASS[seat];
}

/** Whether the person looking at the table sits at this seat. */
export function isYou(position: BoardPosition, seat: Seat = position.seat): boolean {
  return seat === position.seat && position.seated;
}

/** The name of the seat that the bottom seat passes to (`way` is 1) or receives from (−1). */
export function passPartner(position: BoardPosition, direction: Direction, way: 1 | -1): string {
  return nameOf(position, clockwise(position.seat, way * PASS_PLACES[direction]));
}

export function isPerson(snapshot: Snapshot, seat: Seat): boolean {
  return ["human", "guest"].includes(snapshot.seats[seat]?.player ?? "");
}

export const hasOnlyComputers = (snapshot: Snapshot): boolean =>
  !SEATS.some((seat) => isPerson(snapshot, seat));

/** Whether someone at this screen plays a seat, though their hand may be behind the curtain. */
export const hasPlayerAtScreen = ({ seated, curtain }: Snapshot): boolean =>
  seated || curtain !== null;

/** Whether the table is seen through a link, in a page of its own. */
export const isOnGuestPage = ({ role }: Snapshot): boolean =>
  role === "guest" || role === "watcher";

/** "You take" or "West takes". */
export function subjectAndVerb(snapshot: Snapshot, seat: Seat, verb: string): string {
  return isYou(snapshot, seat) ? `You ${verb}` : `${nameOf(snapshot, seat)} ${verb}s`;
}

export const youOrName = (snapshot: Snapshot, seat: Seat, you = "You"): string =>
  isYou(snapshot, seat) ? you : nameOf(snapshot, seat);

export const isRoomPlaying = ({ room }: Snapshot): boolean => typeof room?.seat === "number";
