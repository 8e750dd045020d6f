import { useState } from "preact/hooks";
import { cardName } from "../cards/card";
import { Face } from "../cards/Face";
import { moved } from "../input/keys";
import type { Card } from "../protocol";
import { classes } from "../words";
import type { Position } from "./state";
import type { Attempt } from "./useAttempt";

const costText = (cost: number) => (cost === 0 ? "0" : `+${cost.toFixed(cost < 10 ? 1 : 0)}`);

/** Buttons, with one tab stop that the arrows move. */
export function Hand({ position, attempt }: { position: Position; attempt: Attempt }) {
  const { hand, forbidden, pass_to } = position;
  const { chosen, mark, isWaiting } = attempt;
  const [current, setCurrent] = useState(hand.find((card) => !forbidden[card]));

  function onKeyDown(event: KeyboardEvent): void {
    const index = moved(event.key, hand.indexOf(current ?? ""), hand.length);
    if (index === null) return;
    event.preventDefault();
    const buttons = (event.currentTarget as HTMLElement).children;
    (buttons[index] as HTMLElement).focus({ preventScroll: true });
  }

  function button(card: Card, index: number) {
    const isOpen = !forbidden[card] && !mark && !isWaiting;
    const isBest = mark && (mark.is_right ? mark.cards : mark.best).includes(card);
    const isChosen = chosen.includes(card);
    const cost = mark?.costs[card];
    return (
      <button
        type="button"
        key={card}
        class={classes(
          "card",
          isOpen && "legal",
          forbidden[card] && "dimmed",
          isChosen && "ex-chosen",
          isBest ? "ex-best" : mark && isChosen && "ex-wrong",
        )}
        style={{ "--from-middle": index - (hand.length - 1) / 2 }}
        data-card={card}
        aria-label={cardName(card)}
        aria-description={cost === undefined ? undefined : `${cost} points behind Expert’s best`}
        aria-disabled={!isOpen}
        aria-pressed={pass_to ? isChosen : undefined}
        tabIndex={card === current ? 0 : -1}
        onFocus={() => setCurrent(card)}
        onClick={() => attempt.tap(card)}
      >
        <Face card={card} />
        {cost !== undefined && <span class="ex-cost">{costText(cost)}</span>}
      </button>
    );
  }

  return (
    <div
      class="hand"
      role="toolbar"
      aria-label="Your hand"
      style={{ "--cards": hand.length }}
      onKeyDown={onKeyDown}
    >
      {hand.map(button)}
    </div>
  );
}
