import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { suitName } from "../cards/card";
import { withCardsMarked } from "../cards/Face";
import { Icon, type IconName } from "../common/Icon";
import { nameOf, passPartner } from "../common/seats";
import { capitalise, classes } from "../common/words";
import { useBoard } from "./context";
import type { Scene, ShownPosition } from "./scene";
import type { Choice } from "./useChoice";

const LONG_TEXT = 90;
/** A prompt of one line is lower than this, in pixels at a unit of 1. */
const ONE_LINE = 40;

export interface BubbleText {
  text: string;
  icon?: IconName;
  idea?: string | null;
}

/** Tells the player what to do on their turn. */
export function askForMove(scene: Scene<ShownPosition>, choice: Choice): string {
  const { snapshot: position } = scene;
  if (scene.isPassing) {
    const left = choice.slots.filter((card) => card === null).length;
    const task = ["Ready", "Choose one more card", "Choose two more cards", "Choose three cards"];
    return `${task[left]} to pass to ${passPartner(position, scene.deal.direction, 1)}`;
  }
  const [lead] = scene.won ? [] : scene.trick;
  return lead
    ? `Your turn · ${nameOf(position, lead.seat)} led ${suitName(lead.card)}`
    : "Your lead";
}

/** Sets the idea in bold, if the explanation begins with it. A user's bot has its own words. */
function withIdeaMarked(text: string, idea?: string | null) {
  const lead = idea ? `${capitalise(idea)}.` : null;
  if (!lead || !text.startsWith(lead)) return withCardsMarked(text);
  return [<b class="idea">{lead}</b>, ...withCardsMarked(text.slice(lead.length))];
}

/** One message on the felt. `isHidden` keeps it from screen readers that are told another way. */
export function Bubble({ text, icon, idea, isHidden }: BubbleText & { isHidden: boolean }) {
  if (!text) return null;
  return (
    <p
      class={classes(`bubble bubble-${icon ?? "plain"}`, text.length > LONG_TEXT && "long")}
      aria-hidden={isHidden}
    >
      {icon && <Icon name={icon} />}
      <span>{withIdeaMarked(text, idea)}</span>
    </p>
  );
}

/** The row above the hand, for a Bubble and its buttons. */
export function PromptRow({ isLow, children }: { isLow?: boolean; children: ComponentChildren }) {
  const { geometry, setPromptTop } = useBoard();
  const { height, handTop } = geometry;
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = row.current as HTMLElement;
    // A hidden row has no place, and one line of words has room already.
    const observer = new ResizeObserver(() =>
      setPromptTop(element.offsetHeight > ONE_LINE * geometry.unit ? element.offsetTop : Infinity),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [handTop, isLow]);
  const style = { bottom: `${height - handTop}px` };
  return (
    <div ref={row} class={classes("prompt", isLow && "low")} style={style}>
      {children}
    </div>
  );
}
