import { playsOf } from "../board/cursor";
import { CardPicture } from "../cards/Face";
import { nameOf } from "../common/seats";
import { classes, countOf } from "../common/words";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";

export function LastTrick() {
  const { scene, snapshot } = useTable();
  const trick = scene.lastTrick;
  if (!trick) return <Dialog size="small" title="Last trick" subtitle="None yet in this deal." />;
  const worth = trick.points === 0 ? "no points" : countOf(trick.points, "point");
  return (
    <Dialog title="Last trick" subtitle={`In the order played, worth ${worth}.`}>
      <ol class="last-trick">
        {playsOf(trick).map(({ seat, card }) => (
          <li class={classes(seat === trick.winner && "winner")}>
            <CardPicture card={card} game={snapshot.game} />
            <bdi>{nameOf(snapshot, seat)}</bdi>
            <small>
              {[seat === trick.leader && "led", seat === trick.winner && "took it"]
                .filter(Boolean)
                .join(", ")}
            </small>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
