import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card, EditorView } from "../../connection/protocol";
import { cardName, cardText, RANKS, SUITS, suitOf } from "../cards/card";
import { SuitMark } from "../cards/Face";
import { classes } from "../common/words";

const CARDS = SUITS.flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const ARROWS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -RANKS.length,
  ArrowDown: RANKS.length,
};

interface Props {
  view: EditorView;
  /** A question is being asked that no card answers. */
  isAsleep: boolean;
  onTap: (card: Card) => void;
}

/** All 52 cards, each always in its place. A card can also be typed, as its rank and its suit. */
export function Deck({ view, isAsleep, onTap }: Props) {
  const grid = useRef<HTMLDivElement>(null);
  const [current, setCurrent] = useState(CARDS[0] as Card);
  const [rank, showRank] = useState("");
  // Keys may come faster than the deck is redrawn.
  const typed = useRef("");

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const key = event.key.toUpperCase().replace(/^[01]$/, "T");
    const step = ARROWS[event.key];
    const card = typed.current + key;
    const isRank = key.length === 1 && RANKS.includes(key);
    const isMistyped = typed.current !== "" && event.key === "Backspace";
    // While a question is asked, its buttons have the letters, unless a card is being typed.
    typed.current = isRank && !isAsleep ? key : "";
    showRank(typed.current);
    if (CARDS.includes(card)) onTap(card);
    else if (step && !isAsleep) {
      const next = CARDS.at((CARDS.indexOf(current) + step) % CARDS.length);
      grid.current?.querySelector<HTMLElement>(`[data-card="${next}"]`)?.focus();
    } else if (!typed.current && !isMistyped) return;
    event.preventDefault();
  }
  useLayoutEffect(() => {
    const panel = grid.current?.closest<HTMLElement>(".editor");
    panel?.addEventListener("keydown", onKeyDown);
    return () => panel?.removeEventListener("keydown", onKeyDown);
  });

  function tile(card: Card) {
    const { look = "barred", holder = null } = view.deck[card] ?? {};
    const name = holder === null ? undefined : view.seats[holder]?.name;
    const isTyped = rank !== "" && card.startsWith(rank) && look !== "gone";
    return (
      <button
        key={card}
        type="button"
        class={classes("tile", `tile-${look}`, isTyped && "tile-typed")}
        data-card={card}
        data-suit={suitOf(card)}
        aria-label={cardName(card)}
        aria-description={look === "gone" ? "played" : name && `held by ${name}`}
        aria-disabled={view.mode === "deal" && (look === "barred" || look === "gone")}
        aria-pressed={look === "chosen"}
        tabIndex={card === current ? 0 : -1}
        onFocus={() => setCurrent(card)}
        onClick={() => onTap(card)}
      >
        <b>{cardText(card).slice(0, -1)}</b>
        <SuitMark suit={suitOf(card)} />
        {name && look !== "chosen" && <i>{holder === view.seat ? "You" : name.charAt(0)}</i>}
      </button>
    );
  }
  return (
    <div ref={grid} class="deck" role="group" aria-label="Deck" inert={isAsleep}>
      {SUITS.map((suit) => (
        <div key={suit}>{CARDS.filter((card) => suitOf(card) === suit).map(tile)}</div>
      ))}
    </div>
  );
}
