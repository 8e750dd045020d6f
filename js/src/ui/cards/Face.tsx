import { useMemo } from "preact/hooks";
import type { Card } from "../../connection/protocol";
import { Icon } from "../common/Icon";
import { cardName, rankOf, SUIT_SIGNS, SUITS, type Suit, suitOf } from "./card";
import { COURTS } from "./courts";
import { inkOf } from "./ink";
import { PIP_SHAPES, PIP_SPOTS } from "./pips";

function HalfCourt({ picture, turn }: { picture: string; turn?: string }) {
  return (
    <g transform={turn}>
      <image href={picture} x={-37} y={-58.5} width={74} height={59.2} />
      <path class="court-notch" d="M-38-60h17.5v37a7 7 0 0 1-7 7H-38Z" />
      <path class="court-frame" d="M-37 0v-16h9.5a7 7 0 0 0 7-7v-35.5H37V0" />
    </g>
  );
}

function drawing(card: Card) {
  const court = COURTS[card];
  return (
    <svg class={`face suit-${suitOf(card)}`} viewBox="-50 -70 100 140" aria-hidden="true">
      {court && <HalfCourt picture={court} />}
      {court && <HalfCourt picture={court} turn="rotate(180)" />}
      {rankOf(card) in PIP_SPOTS && (
        <rect class="pip-panel" x={-21} y={-56} width={42} height={112} rx={4} />
      )}
      <path d={inkOf(card)} />
    </svg>
  );
}

export function Face({ card }: { card: Card }) {
  return useMemo(() => drawing(card), [card]);
}

/** A card that stands alone, outside the table's moving layer. */
export function CardPicture({ card }: { card: Card }) {
  return (
    <span class="card-picture" role="img" aria-label={cardName(card)}>
      <Face card={card} />
    </span>
  );
}

export function SuitMark({ suit }: { suit: Suit }) {
  return (
    <svg class="suit-mark" data-suit={suit} viewBox="-50 -50 100 100" aria-hidden="true">
      <path d={PIP_SHAPES[suit]} />
    </svg>
  );
}

const MARKS = {
  queen: { label: "took the queen", picture: () => ["Q", <SuitMark suit="S" />] },
  jack: { label: "took the jack", picture: () => ["J", <SuitMark suit="D" />] },
  moon: { label: "shot the moon", picture: () => <Icon name="moon" /> },
};

/** The small tag for taking the queen or the jack, or for shooting the moon. */
export function CardMark({ of }: { of: keyof typeof MARKS }) {
  const { label, picture } = MARKS[of];
  return (
    <span class={`mark mark-${of}`} role="img" aria-label={label} title={label}>
      {picture()}
    </span>
  );
}

/** Sets each card that a sentence names, such as "Q♠", in bold and in its colour. */
export function withCardsMarked(text: string) {
  return text.split(/((?:10|[2-9JQKA])[♣♦♥♠])/).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = SUITS[SUIT_SIGNS.indexOf(part.slice(-1))];
    return (
      <b class={/[♦♥]/.test(part) ? "red" : ""} data-suit={suit}>
        {part}
      </b>
    );
  });
}
