import { useMemo } from "preact/hooks";
import type { Card, ShownGame } from "../../connection/protocol";
import { classes, formatNumber } from "../common/words";
import { cardName, cardText, rankOf, SUIT_SIGNS, SUITS, type Suit, suitOf } from "./card";
import { COURTS } from "./courts";
import { inkOf } from "./ink";
import { PIP_SHAPES, PIP_SPOTS } from "./pips";
import { shownPoints, spokenPoints } from "./worth";

function HalfCourt({ picture, turn }: { picture: string; turn?: string }) {
  return (
    <g transform={turn}>
      <image href={picture} x={-37} y={-58.5} width={74} height={59.2} />
      <path class="court-notch" d="M-38-60h17.5v37a7 7 0 0 1-7 7H-38Z" />
      <path class="court-frame" d="M-37 0v-16h9.5a7 7 0 0 0 7-7v-35.5H37V0" />
    </g>
  );
}

/** A card's points, under its index, where a neighbour in a fan leaves them in sight. */
function PointsTag({ points }: { points: number }) {
  const text = formatNumber(points);
  return (
    <g class={classes("worth", points < 0 && "bonus")}>
      <rect x={-48} y={-16} width={29} height={24} rx={8} />
      <text
        x={-33.5}
        y={2.8}
        textLength={text.length > 2 ? 26 : undefined}
        lengthAdjust="spacingAndGlyphs"
      >
        {text}
      </text>
    </g>
  );
}

function drawing(card: Card, points: number) {
  const court = COURTS[card];
  return (
    <svg class={`face suit-${suitOf(card)}`} viewBox="-50 -70 100 140" aria-hidden="true">
      {court && <HalfCourt picture={court} />}
      {court && <HalfCourt picture={court} turn="rotate(180)" />}
      {rankOf(card) in PIP_SPOTS && (
        <rect class="pip-panel" x={-21} y={-56} width={42} height={112} rx={4} />
      )}
      <path d={inkOf(card)} />
      {points !== 0 && <PointsTag points={points} />}
    </svg>
  );
}

interface FaceProps {
  card: Card;
  /** With a game that is not the standard one, the card shows its points. */
  game?: ShownGame;
}

export function Face({ card, game }: FaceProps) {
  const points = game ? shownPoints(game, card) : 0;
  return useMemo(() => drawing(card, points), [card, points]);
}

/** A card that stands alone, outside the table's moving layer. */
export function CardPicture({ card, game }: FaceProps) {
  const points = (game && spokenPoints(game, card)) || undefined;
  return (
    <span class="card-picture" role="img" aria-label={cardName(card)} aria-description={points}>
      <Face card={card} game={game} />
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

/** The small tag for a card that somebody took. */
export function CardMark({ card, label }: { card: Card; label: string }) {
  return (
    <span class="mark" data-suit={suitOf(card)} role="img" aria-label={label} title={label}>
      {cardText(card).slice(0, -1)}
      <SuitMark suit={suitOf(card)} />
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
