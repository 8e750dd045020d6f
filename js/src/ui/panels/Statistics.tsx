import { useState } from "preact/hooks";
import type { Statistics as Counts } from "../../connection/protocol";
import { cardText } from "../cards/card";
import { Progress } from "../coach/Progress";
import { countOf, formatNumber } from "../common/words";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";
import { useAnswer } from "../workspace/useAnswer";

const MOST_NAMED = 5;

function Totals() {
  const { revision } = useTable().snapshot;
  const { answer: all } = useAnswer<Counts>({ type: "statistics" }, [revision]);
  const [chosen, choose] = useState("");
  const games = Object.keys(all?.by_game ?? {});
  const game = chosen || (all?.game ?? "");
  const totals = all?.by_game[game];
  const big = totals?.big_card;
  const tiles = {
    "Matches played": totals?.played,
    "Matches won": totals?.won,
    "Deals played": totals?.deals,
    "Points a deal": totals?.points_a_deal?.toFixed(1),
    "Moons shot": totals?.moons,
    ...(big && { [big === "QS" ? "Queens taken" : `${cardText(big)} taken`]: totals?.queens }),
  };
  return (
    <Dialog
      size="large"
      title="Statistics"
      subtitle={`Your record over all saved casual matches${games.length > 1 ? ", game by game" : all?.deals ? ` of ${game}` : ""}.`}
    >
      {games.length > 1 && (
        <label class="field game-choice">
          <span>Game</span>
          <select aria-label="Game" value={game} onChange={(e) => choose(e.currentTarget.value)}>
            {games.map((name) => (
              <option>{name}</option>
            ))}
          </select>
        </label>
      )}
      <dl class="tiles" aria-busy={!totals}>
        {Object.entries(tiles).map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd>{formatNumber(value ?? "–")}</dd>
          </div>
        ))}
      </dl>
      {!!all?.unreadable.length && (
        <p class="aside">
          {countOf(all.unreadable.length, "save")} could not be read or counted:{" "}
          {all.unreadable.slice(0, MOST_NAMED).join(", ")}
          {all.unreadable.length > MOST_NAMED && " and more"}
        </p>
      )}
      {game && <Progress key={game} game={game} />}
    </Dialog>
  );
}

export function Statistics() {
  return useTable().snapshot.keeps_statistics ? (
    <Totals />
  ) : (
    <Dialog
      size="small"
      title="Statistics"
      subtitle="This table keeps no record. For one that does, run HeartsWidget() with no seed or match."
    />
  );
}
