/** The parts that plug into the table. Each reads what it needs with `useTable`. */

export { Inspector } from "../inspector/Inspector";

export { Curtain } from "../people/Curtain";
export { Invite } from "../people/Invite";
export { PeopleNotes } from "../people/PeopleNotes";
export { PeopleMarks, Presence } from "../people/Presence";
export { Coach } from "../review/Coach";
export { Review } from "../review/Review";
