/** The parts that plug into the table. Each reads what it needs with `useTable`. */
import type { FunctionComponent } from "preact";
import type { Seat } from "../protocol";

const Absent = () => null;

export const Inspector: FunctionComponent = Absent;

export const Review: FunctionComponent = Absent;
export const Coach: FunctionComponent = Absent;

export const Curtain: FunctionComponent = Absent;
export const Invite: FunctionComponent = Absent;
export const PeopleNotes: FunctionComponent = Absent;
export const Presence: FunctionComponent<{ seat: Seat }> = Absent;
