/** The types of the messages to and from Python. The table draws Snapshots and sends Intents. */
import type { Command, Question, ShownDeal } from "./generated";

export type * from "./generated";

/** Rank then suit: "QS", "TH". */
export type Card = string;
export type Direction = ShownDeal["direction"];

/** `confirmed` says that the person has agreed to the warning in an earlier receipt. */
export type Intent = (Command | Question) & { confirmed?: boolean };

/** What is sent: an intent, and an id for its receipt to echo. */
export type Message = Intent & { id: string };
