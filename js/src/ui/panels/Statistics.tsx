import type { Statistics as Counts } from "../../connection/protocol";
import { Progress } from "../coach/Progress";
import { countOf, formatNumber } from "../common/words";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";
import { useAnswer } from "../workspace/useAnswer";

const MOST_NAMED = 5;

function Totals() {
  const { revision } = useTable().snapshot;
  const { answer: totals } = useAnswer<Counts>({ type: "statistics" }, [revision]);
  const tiles = {
    "Matches played": totals?.played,
    "Matches won": totals?.won,
    "Deals played": totals?.deals,
    "Points a deal": totals?.points_a_deal?.toFixed(1),
    "Moons shot": totals?.moons,
    "Queens taken": totals?.queens,
  };
  return (
    <>
      <dl class="tiles" aria-busy={!totals}>
        {Object.entries(tiles).map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd>{formatNumber(value ?? "–")}</dd>
          </div>
        ))}
      </dl>
      {!!totals?.unreadable.length && (
        <p class="aside">
          {countOf(totals.unreadable.length, "save")} could not be read or counted:{" "}
          {totals.unreadable.slice(0, MOST_NAMED).join(", ")}
          {totals.unreadable.length > MOST_NAMED && " and more"}
        </p>
      )}
    </>
  );
}

export function Statistics() {
  return useTable().snapshot.keeps_statistics ? (
    <Dialog size="large" title="Statistics" subtitle="Your record over all saved casual matches.">
      <Totals />
      <Progress />
    </Dialog>
  ) : (
    <Dialog
      size="small"
      title="Statistics"
      subtitle="This table keeps no record. For one that does, run HeartsWidget() with no seed or match."
    />
  );
}
