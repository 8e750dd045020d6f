/** The parts that plug into the table. Each reads what it needs with `useTable`. */
import type { FunctionComponent } from "preact";

const Absent = () => null;

export const Inspector: FunctionComponent = Absent;

export { Curtain } from "../people/Curtain";
export { Invite } from "../people/Invite";
export { PeopleNotes } from "../people/PeopleNotes";
export { PeopleMarks, Presence } from "../people/Presence";
export { Coach } from "../review/Coach";
export { Review } from "../review/Review";
