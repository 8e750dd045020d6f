import { useLayoutEffect, useRef } from "preact/hooks";
import type { Seat, SheetRow, Snapshot } from "../../connection/protocol";
import { CardMark } from "../cards/Face";
import { Button } from "../common/Button";
import { Icon } from "../common/Icon";
import { nameOf, SEATS, youOrName } from "../common/seats";
import { classes, formatNumber } from "../common/words";
import { bonusText } from "../playback/narration";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";

const MOON = "shot the moon";

const NoTrickMark = () => <span class="mark mark-bonus">no trick</span>;

function Cell({ row, seat }: { row: SheetRow; seat: Seat }) {
  const { marked } = useTable().snapshot.game;
  const points = row.points[seat] ?? 0;
  return (
    <td class={classes(points === 0 && "nil")}>
      <span class="points">
        {formatNumber(points)}
        <span class="marks">
          {row.moon === seat && (
            <span class="mark mark-moon" role="img" aria-label={MOON} title={MOON}>
              <Icon name="moon" />
            </span>
          )}
          {row.marks[seat]?.map((card) => (
            <CardMark card={card} label={`took ${marked[card]}`} />
          ))}
          {row.trickless.includes(seat) && <NoTrickMark />}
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
  const { marked, no_trick_bonus } = snapshot.game;
  const hasManyMarks = Object.keys(marked).length > 2 || no_trick_bonus > 0;
  const table = useRef<HTMLTableElement>(null);
  useLayoutEffect(() => table.current?.parentElement?.scrollTo(0, table.current.offsetHeight), []);

  return (
    <table ref={table} class={classes("sheet", hasManyMarks && "marks-below")}>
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

const goal = ({ game, target }: Snapshot) =>
  `${game.title ? `${game.title}. Lowest` : "Lowest score"} wins once anyone reaches ${target}.`;

function BonusRule() {
  const rule = useTable().snapshot.game.bonus_rule;
  return rule ? <p class="aside">{rule}</p> : null;
}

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
      subtitle={goal(snapshot)}
      actions={snapshot.role === "host" && <ReviewButton />}
    >
      <Sheet />
      <BonusRule />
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
      subtitle={moon || bonusText(scene) || goal(snapshot)}
      staysOpen
      actions={
        <>
          <ReviewButton />
          <Button kind="primary" label="Next deal" first onPress={close} />
        </>
      }
    >
      <Sheet />
      <BonusRule />
    </Dialog>
  );
}
