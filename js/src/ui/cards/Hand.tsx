import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card } from "../../connection/protocol";
import { indexAfterKey } from "../input/keys";
import { cardName } from "./card";

export interface CardProps {
  "data-card": Card;
  "aria-label": string;
  tabIndex: number;
  onFocus: () => void;
}

interface Props {
  label: string;
  cards: Card[];
  /** The tab stop goes to one of these whenever `moment` changes. */
  offered: Card[];
  moment: string;
  isPlayable: boolean;
  /** Draws one card as a button with these props. */
  children: (card: Card, index: number, props: CardProps) => VNode;
}

/** A hand of cards, with one tab stop that the arrows move. */
export function Hand({ label, cards, offered, moment, isPlayable, children }: Props) {
  const group = useRef<HTMLDivElement>(null);
  const [visited, setVisited] = useState<Card | null>(null);
  const current = visited && cards.includes(visited) ? visited : (offered[0] ?? cards[0]);

  function visit(card: Card | undefined): void {
    if (!card) return;
    setVisited(card);
    const button = group.current?.querySelector<HTMLElement>(`[data-card="${card}"]`);
    if (group.current?.matches(":focus-within")) button?.focus({ preventScroll: true });
  }

  // Removing a card that has the focus makes the browser restyle the whole table twice, as the
  // focus leaves and comes back. So the focus moves on while the card is still there.
  const focused = group.current?.querySelector<HTMLElement>(":focus")?.dataset.card;
  if (focused && !cards.includes(focused)) visit(current);

  useLayoutEffect(() => {
    if (!offered.includes(current ?? "")) visit(offered[0]);
  }, [moment]);

  function onKeyDown(event: KeyboardEvent): void {
    const index = indexAfterKey(event.key, cards.indexOf(current ?? ""), cards.length);
    if (index === null || !isPlayable) return;
    event.preventDefault();
    visit(cards[index]);
  }

  return (
    <div ref={group} class="hand layer" role="toolbar" aria-label={label} onKeyDown={onKeyDown}>
      {cards.map((card, index) =>
        children(card, index, {
          "data-card": card,
          "aria-label": cardName(card),
          tabIndex: card === current && isPlayable ? 0 : -1,
          onFocus: () => setVisited(card),
        }),
      )}
    </div>
  );
}
