import { cardName, cardText, rankOf, SUIT_NAMES, SUITS } from "../cards/card";
import { SuitMark } from "../cards/Face";
import { shownPoints, spokenPoints } from "../cards/worth";
import { classes, countOf, formatNumber } from "../common/words";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";

const HIGH_FIRST = [..."AKQJT98765432"];

const Points = ({ points }: { points: number }) =>
  points ? (
    <span class={classes("out-points", points < 0 && "bonus")}>{formatNumber(points)}</span>
  ) : null;

/** The cards that the other three still hold between them, above the hand so as to compare. */
export function CardsOut() {
  const { still_out: out, game } = useTable().snapshot;
  const spoken = (card: string) => [cardName(card), spokenPoints(game, card)].join(" ").trim();
  return (
    <Dialog size="strip" title="Cards still out" shortcut="O">
      <ul class="cards-out">
        {SUITS.map((suit) => {
          const ranks = out[suit] ?? "";
          const cards = HIGH_FIRST.map((rank) => rank + suit);
          const isOut = (card: string) => ranks.includes(rankOf(card));
          const names = cards.filter(isOut).map(spoken).join(", ");
          return (
            <li data-suit={suit}>
              <span class="unseen">{names || `No ${SUIT_NAMES[suit]}`}</span>
              <p aria-hidden="true" title={countOf(ranks.length, SUIT_NAMES[suit].slice(0, -1))}>
                <SuitMark suit={suit} />
                {cards.map((card) =>
                  isOut(card) ? (
                    <b data-card={card}>
                      {cardText(card).slice(0, -1)}
                      <Points points={shownPoints(game, card)} />
                    </b>
                  ) : (
                    <i />
                  ),
                )}
                <small>{ranks.length}</small>
              </p>
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}
