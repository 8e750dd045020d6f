import { useState } from "preact/hooks";
import type { Split, SplitRow } from "../../connection/protocol";
import { moveText } from "../cards/card";
import { withCardsMarked } from "../cards/Face";
import { classes, formatSigned } from "../common/words";

function Bar({ votes, total }: { votes: number; total: number }) {
  return (
    <td>
      <div class="room-bar">
        <i style={{ "--share": total && votes / total }} />
        {votes}
      </div>
    </td>
  );
}

/** The commonest moves, before and after. Once revealed, each can be pressed for its reason. */
export function SplitChart({ split, voted }: { split: Split; voted: number }) {
  const { rows, earlier_total: earlier, answer } = split;
  const [chosen, choose] = useState("");
  const reason = rows.find(({ cards }) => cards.join() === chosen)?.mark ?? answer;
  const hasCosts = rows.some(({ cost }) => cost !== null);
  const bars = (now: number, before: number) => (
    <>
      {earlier !== null && <Bar votes={before} total={earlier} />}
      <Bar votes={now} total={voted} />
    </>
  );

  function move({ cards, mark }: SplitRow) {
    const text = withCardsMarked(moveText(cards));
    const isChosen = cards.join() === chosen;
    if (!mark) return text;
    return (
      <button
        type="button"
        aria-pressed={isChosen}
        onClick={() => choose(isChosen ? "" : cards.join())}
      >
        <span class="room-sign" role="img" aria-label={mark.is_right ? "right" : "wrong"}>
          {mark.is_right ? "✓" : "✗"}
        </span>
        {text}
      </button>
    );
  }

  return (
    <>
      {rows.length > 0 && (
        <table class={classes("room-split", earlier !== null && "twice")}>
          <tr>
            <th scope="col">Move</th>
            {earlier !== null && <th scope="col">Before</th>}
            <th scope="col">{earlier === null ? "Votes" : "After"}</th>
            {hasCosts && <th scope="col">Cost</th>}
          </tr>
          {rows.map((row) => (
            <tr class={classes(row.mark?.is_right && "right")}>
              <th scope="row">{move(row)}</th>
              {bars(row.votes, row.earlier_votes)}
              {hasCosts && <td class="room-cost">{row.cost !== null && formatSigned(row.cost)}</td>}
            </tr>
          ))}
          {split.other_votes + split.other_earlier_votes > 0 && (
            <tr>
              <th scope="row">Others</th>
              {bars(split.other_votes, split.other_earlier_votes)}
            </tr>
          )}
        </table>
      )}
      {reason && (
        <div class="room-reason">
          <h3>{withCardsMarked(reason.headline)}</h3>
          {reason.explanation.split("\n").map((part) => (
            <p dir="auto">{withCardsMarked(part)}</p>
          ))}
        </div>
      )}
    </>
  );
}
