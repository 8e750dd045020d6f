import type { EditorView } from "../../connection/protocol";
import { CardPicture } from "../cards/Face";
import { inDisplayOrder } from "../cards/order";
import { Icon } from "../common/Icon";
import { clockwise, SEATS } from "../common/seats";
import { classes } from "../common/words";
import { useTable } from "../workspace/context";

/** The four seats, each with its card in the trick. */
export function Seats({ view }: { view: EditorView }) {
  return (
    <ol class="editor-seats" aria-label="Trick">
      {SEATS.map((side) => {
        const seat = view.seats[clockwise(view.seat, side)];
        return (
          <li key={side} class={classes(seat?.is_next && "is-next")}>
            <span class="editor-slot">
              {seat?.card && <CardPicture key={seat.card} card={seat.card} />}
              {seat?.is_winning && <Icon name="crown" />}
            </span>
            <span class="editor-name">
              <b>{seat?.name}</b> <small>{seat?.detail}</small>
            </span>
          </li>
        );
      })}
    </ol>
  );
}

export function HeldCards({ view }: { view: EditorView }) {
  const order = useTable().snapshot.hand_order;
  return (
    <div class="editor-hand" role="group" aria-label="Your hand">
      {inDisplayOrder(view.hand, order).map((card) => (
        <CardPicture key={card} card={card} />
      ))}
      {view.hand.length === 0 && view.finish === null && (
        <p>You can also type each card: Q and then S.</p>
      )}
    </div>
  );
}
