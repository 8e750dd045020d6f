import type { HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "../../connection/protocol";
import { type Pose, poseStyle } from "../layout/poses";
import { useBoard } from "./context";

const GLIDE_MS = 380;
const EASING = "cubic-bezier(.2,.75,.25,1)";

export interface Entrance {
  from: Pose;
  /** In milliseconds at normal speed. */
  delay?: number;
}

/** Gives a card's Sprite its pose, and an entrance from wherever the card last lay. */
export type PlaceCard = (card: Card, pose: Pose, otherwise?: Entrance) => Placement;
type Placement = { pose: Pose; entrance?: Entrance };

type Props = Omit<HTMLAttributes<HTMLElement>, "ref"> & Placement & { as?: "div" | "button" };

/** A card on the felt. It glides in from its entrance; later moves are CSS transitions. */
export function Sprite({ as = "div", pose, entrance, class: more = "", ...rest }: Props) {
  const { pace, position } = useBoard();
  const element = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!entrance || !pace || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const isLeaving = pose.opacity === 0;
    const start = { ...poseStyle(entrance.from), offset: 0 };
    const solid = { opacity: 1, offset: isLeaving ? 0.85 : 0.3 };
    element.current?.animate([start, solid], {
      duration: GLIDE_MS / pace,
      delay: (entrance.delay ?? 0) / pace,
      easing: isLeaving ? "ease-in-out" : EASING,
      fill: "backwards",
    });
  }, []);

  const Tag = as as "div";
  const isGuess = position.entered?.guessed.includes((rest as { "data-card": Card })["data-card"]);
  const guess = isGuess && { "aria-label": `${rest["aria-label"]}, a guess`, "data-guess": "" };
  return (
    <Tag
      {...(rest as object)}
      {...guess}
      ref={element}
      class={`card ${more}`}
      style={poseStyle(pose)}
    />
  );
}

const EMS_A_CHARACTER = 0.65;
const BADGE_MARGINS = 6;

/** A card's badge. It shrinks to the `room` left in sight, since half a number misleads. */
export function CardBadge({ card, room }: { card: Card; room: number }) {
  const badge = useBoard().badges?.[card];
  if (!badge) return null;
  const label = (text: string, look: string) => {
    const largest = (100 * room - BADGE_MARGINS) / (EMS_A_CHARACTER * text.length);
    return (
      <span class={`card-badge card-badge-${look}`} style={{ "--largest": `${largest}px` }}>
        {text}
      </span>
    );
  };
  return (
    <>
      {!!badge.votes && label(`${badge.votes}`, "votes")}
      {badge.text && label(badge.text, badge.tone)}
    </>
  );
}
