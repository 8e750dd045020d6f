/** The answers to "invite", "revoke" and "links". They hold secrets, so they are never state. */
import type { Seat } from "../protocol";

/** Who can open a link: this computer, its network, or whoever can reach the host's public URL. */
export type Reach = "computer" | "network" | "public";

export interface GuestLink {
  /** Null only watches. */
  seat: Seat | null;
  url: string;
  /** An image's data URI. */
  qr: string;
  reach: Reach;
}

export interface Links {
  links: GuestLink[];
  reach: Reach;
  /** What others can get at; null while only this computer can. */
  exposure: string | null;
}
