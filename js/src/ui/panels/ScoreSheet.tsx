import { useLayoutEffect, useRef } from "preact/hooks";
import type { Seat, SheetRow } from "../../connection/protocol";
import { CardMark } from "../cards/Face";
import { Button } from "../common/Button";
import { nameOf, SEATS, youOrName } from "../common/seats";
import { classes, formatNumber } from "../common/words";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";

function Cell({ row, seat }: { row: SheetRow; seat: Seat }) {
  const points = row.points[seat] ?? 0;
  return (
    <td class={classes(points === 0 && "nil")}>
      <span class="points">
        {formatNumber(points)}
        <span class="marks">
          {row.moon === seat && <CardMark of="moon" />}
          {row.moon !== seat && row.queen === seat && <CardMark of="queen" />}
          {row.jack === seat && <CardMark of="jack" />}
        </span>
      </span>
    </td>
  );
}

/** The deals that the table has shown to their end, and the scores after them. */
function Sheet() {
  const { snapshot, scene } = useTable();
  const isScored = scene.beat === "sheet" || scene.beat === "final";
  const rows = snapshot.sheet.filter(({ number }) => number < scene.deal.number + Number(isScored));
  const scores = scene.seats.map(({ score }) => score);
  const lowest = Math.min(...scores);
  const table = useRef<HTMLTableElement>(null);
  useLayoutEffect(() => table.current?.parentElement?.scrollTo(0, table.current.offsetHeight), []);

  return (
    <table ref={table} class="sheet">
      <thead>
        <tr>
          <th scope="col">Deal</th>
          {SEATS.map((seat) => (
            <th scope="col" title={nameOf(snapshot, seat)}>
              <bdi>{nameOf(snapshot, seat)}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.length === 0 && (
          <tr>
            <td colSpan={5} class="nil">
              No deal is finished yet.
            </td>
          </tr>
        )}
        {rows.map((row) => (
          <tr class={classes(row === scene.row && "latest")}>
            <th scope="row">{row.number}</th>
            {SEATS.map((seat) => (
              <Cell row={row} seat={seat} />
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">Score</th>
          {scores.map((score) => (
            <td>
              <b>{formatNumber(score)}</b>
              <span class="meter" style={{ "--share": score / snapshot.target }} />
              <small>{score === lowest && rows.length > 0 ? "Lowest" : "\u00a0"}</small>
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

const goal = (target: number) => `Lowest score wins once anyone reaches ${target}.`;

/** Opens the review. Between two deals the sheet stays open, so that the next deal waits. */
export function ReviewButton() {
  const { snapshot, scene, showPane, close } = useTable();
  function review(): void {
    showPane("review");
    if (scene.beat !== "sheet") close();
  }
  if (snapshot.role !== "host") return null;
  return <Button icon="review" label="Review" shortcut="R" onPress={review} />;
}

export function Scores() {
  const { snapshot } = useTable();
  return (
    <Dialog
      title="Score sheet"
      subtitle={goal(snapshot.target)}
      actions={snapshot.role === "host" && <ReviewButton />}
    >
      <Sheet />
    </Dialog>
  );
}

/** The score sheet that is shown between two deals. */
export function DealResult() {
  const { snapshot, scene, close } = useTable();
  const shooter = scene.row?.moon ?? null;
  const moon = shooter !== null && `${youOrName(snapshot, shooter)} shot the moon.`;
  return (
    <Dialog
      title={`After deal ${scene.deal.number}`}
      subtitle={moon || goal(snapshot.target)}
      staysOpen
      actions={
        <>
          <ReviewButton />
          <Button kind="primary" label="Next deal" first onPress={close} />
        </>
      }
    >
      <Sheet />
    </Dialog>
  );
}
