import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card, Seat } from "../../connection/protocol";
import { SUITS, suitOf } from "../cards/card";
import { CardPicture, SuitMark } from "../cards/Face";
import { isYou, nameOf, sideOf } from "../common/seats";
import { classes, countOf, formatNumber } from "../common/words";
import { useBoard } from "./context";
import type { SeatScene, WonTricks } from "./scene";

/** The angle of each trick in a pile, in degrees. It grows no thicker than this. */
const LAYER_ANGLES = [15, -13, 27, -24];
/** The greatest width of an open pile, in ems. It is the same in piles.css. */
const OPEN_WIDTH = 17;

const isEmpty = ({ tricks, cards }: WonTricks): boolean => tricks === 0 && cards.length === 0;

/** The scoring cards in a pile, with what each kind is worth. */
function OpenPile({ seat, pile }: SeatScene) {
  const { position, scene, geometry } = useBoard();
  const side = sideOf(position, seat);
  const { x = 0, y = 0 } = geometry.plates[side] ?? {};
  const { game } = position;
  const { first_trick } = scene.deal;
  const since = first_trick > 1 ? ` from trick ${first_trick} on` : "";
  const tricks = pile.tricks > 0 ? countOf(pile.tricks, "trick") + since : "Earlier tricks";
  const marked = pile.cards.filter((card) => game.marked[card]).map((card) => [card]);
  const others = pile.cards.filter((card) => !game.marked[card]);
  const suits = SUITS.map((suit) => others.filter((card) => suitOf(card) === suit));
  const groups = [...marked, ...suits.filter((cards) => cards.length > 0)];
  const worth = (cards: Card[]) => cards.reduce((sum, card) => sum + (game.points[card] ?? 0), 0);
  const edge = `${OPEN_WIDTH / 2}em + 6px`;
  const gap = geometry.plateHeight / 2 + 8;
  const style = {
    left: `clamp(${edge}, ${x}px, 100% - (${edge}))`,
    ...(side === 0 ? { bottom: `${geometry.height - y + gap}px` } : { top: `${y + gap}px` }),
  };
  return (
    <div class="open-pile" style={style}>
      <p>
        <b>{pile.cards.length > 0 ? countOf(pile.points, "point") : "No points"}</b>{" "}
        <span>{tricks}</span>
      </p>
      {pile.cards.length > 0 && (
        <ul>
          {groups.map((cards) => (
            <li>
              <span class="pile-cards">
                {cards.map((card) => (
                  <CardPicture key={card} card={card} game={game} />
                ))}
              </span>
              {groups.length > 1 && countOf(worth(cards), "point")}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** Each seat's pile of won tricks, on the end of its plate. A press opens one to show its points. */
export function Piles() {
  const { position, scene, geometry } = useBoard();
  const [opened, open] = useState<Seat | null>(null);
  const layer = useRef<HTMLDivElement>(null);
  const shown = scene.seats.find(({ seat, pile }) => seat === opened && !isEmpty(pile));

  useLayoutEffect(() => {
    const element = layer.current;
    if (!shown || !element) return open(null);
    const closeIfOutside = (event: Event) => event.composedPath().includes(element) || open(null);
    const { ownerDocument: page } = element;
    page.addEventListener("pointerdown", closeIfOutside, true);
    return () => page.removeEventListener("pointerdown", closeIfOutside, true);
  }, [!shown]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !shown) return;
    event.preventDefault();
    open(null);
  }

  function pileOf({ seat, pile, points, toAct }: SeatScene) {
    const { x = 0, y = 0, width = 0 } = geometry.plates[sideOf(position, seat)] ?? {};
    const style = { left: `${x + width / 2}px`, top: `${y}px` };
    const layers = LAYER_ANGLES.slice(0, isEmpty(pile) ? 0 : Math.max(pile.tricks, 1));
    const text = formatNumber(points);
    const picture = (
      <>
        {layers.toReversed().map((angle) => (
          <i style={{ rotate: `${angle}deg` }} />
        ))}
        <span
          key={points}
          class={classes("plate-points", points !== 0 && "some", text.length > 2 && "wide")}
        >
          {position.game.counts_hearts && <SuitMark suit="H" />}
          {text}
          {!position.game.counts_hearts && <small>pts</small>}
        </span>
      </>
    );
    if (isEmpty(pile)) {
      return (
        <div
          key={seat}
          class={classes("pile empty", toAct && "on-gold")}
          style={style}
          aria-hidden="true"
        >
          {picture}
        </div>
      );
    }
    const label = `${isYou(position, seat) ? "Your" : `${nameOf(position, seat)}’s`} tricks`;
    return (
      <button
        key={seat}
        type="button"
        class="pile"
        style={style}
        title={label}
        aria-label={`${label}: ${countOf(points, "point")}`}
        aria-expanded={seat === opened}
        onClick={() => open(seat === opened ? null : seat)}
        onBlur={() => open((now) => (now === seat ? null : now))}
        onKeyDown={onKeyDown}
      >
        {picture}
      </button>
    );
  }

  return (
    <div ref={layer} class="layer piles">
      {scene.seats.map(pileOf)}
      <div aria-live="polite">{shown && <OpenPile key={shown.seat} {...shown} />}</div>
    </div>
  );
}
