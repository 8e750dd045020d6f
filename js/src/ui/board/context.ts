import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Card } from "../../connection/protocol";
import type { Geometry } from "../layout/geometry";
import type { Scene, ShownPosition } from "./scene";
import type { Choice } from "./useChoice";

export interface Badge {
  /** Five characters at most. */
  text: string;
  tone: "best" | "close" | "plain";
  /** What a screen reader says of a card in the hand that has this badge. */
  description?: string;
  /** How many of an audience chose the card. The `text` may then be empty. */
  votes?: number;
}
export type Badges = Record<Card, Badge>;

/** How a board is drawn, whatever its position. */
export interface BoardOptions {
  geometry: Geometry;
  badges?: Badges | null;
  /** Cards of the hand to ring in green or red. */
  verdicts?: Record<Card, "right" | "wrong">;
  /** One of the bottom seat's cards to ring, in its hand and in the trick. */
  ringed?: Card | null;
  /** Tells a screen reader who played each card, for somebody who has not watched the trick. */
  namesPlayers?: boolean;
  /** The multiple of normal speed at which new cards glide in. With none, they just appear. */
  pace?: number;
}

interface BoardState extends BoardOptions {
  position: ShownPosition;
  scene: Scene<ShownPosition>;
  choice: Choice;
  /** Tells the board where the prompt's top edge is, so that it can keep the trick clear. */
  setPromptTop: (top: number) => void;
}

export const BoardContext = createContext<BoardState>(null as never);
export const useBoard = (): BoardState => useContext(BoardContext);
