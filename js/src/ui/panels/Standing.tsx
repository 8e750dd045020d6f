import type { Seat, Snapshot } from "../../connection/protocol";
import { SuitMark } from "../cards/Face";
import { Button } from "../common/Button";
import { Icon } from "../common/Icon";
import { isYou, nameOf, SEATS, youOrName } from "../common/seats";
import { classes, countOf, formatNumber, formatSigned } from "../common/words";
import { scatter } from "../layout/poses";
import { outcomeText, withFinalSeating } from "../playback/narration";
import { CommandButton } from "../workspace/commands";
import { useTable } from "../workspace/context";
import { Dialog, PanelButton } from "../workspace/Dialog";
import { ReviewButton } from "./ScoreSheet";

const CONFETTI = 28;

/** The seats, best first. Equal scores share a place, and a resigner comes last. */
export function ranking(snapshot: Snapshot): { seat: Seat; place: number }[] {
  const cost = (seat: Seat) =>
    seat === snapshot.resigned ? Number.MAX_VALUE : (snapshot.seats[seat]?.score ?? 0);
  return SEATS.map((seat) => ({
    seat,
    place: 1 + SEATS.filter((other) => cost(other) < cost(seat)).length,
  })).sort((a, b) => a.place - b.place);
}

export function Standing() {
  const { scene, playback, close } = useTable();
  const snapshot = withFinalSeating(scene.snapshot);
  const { winners, resigned } = snapshot;
  const deals = countOf(snapshot.sheet.at(-1)?.number ?? 0, "deal");

  function note(seat: Seat): string {
    if (seat === resigned) return "Resigned";
    return scene.row ? `${formatSigned(scene.row.points[seat] ?? 0)} last deal` : "";
  }
  function startAgain(): void {
    playback.act({ type: "new_match" });
    close();
  }

  return (
    <>
      <Dialog
        title={outcomeText(snapshot)}
        subtitle={
          resigned === null
            ? `Final standing after ${deals}.`
            : `${youOrName(snapshot, resigned)} resigned in deal ${snapshot.deal.number}.`
        }
        staysOpen
        crest={
          <span class="crest">
            <Icon name="crown" />
          </span>
        }
        actions={
          <>
            <PanelButton label="Score sheet" opens="scores" />
            <ReviewButton />
            {snapshot.study && <CommandButton name="record" kind="primary" after={close} />}
            {!snapshot.study && <CommandButton name="ownMatch" kind="primary" after={close} />}
            {snapshot.role === "host" && !snapshot.study && !snapshot.past_match && (
              <Button kind="primary" label="New match" first onPress={startAgain} />
            )}
          </>
        }
      >
        <ol class="standing">
          {ranking(snapshot).map(({ seat, place }) => (
            <li class={classes(winners.includes(seat) && "winner")}>
              <span class="place">{place}</span>
              <bdi>{nameOf(snapshot, seat)}</bdi>
              <small>{note(seat)}</small>
              <b>{formatNumber(snapshot.seats[seat]?.score ?? 0)}</b>
            </li>
          ))}
        </ol>
      </Dialog>
      {winners.some((seat) => isYou(snapshot, seat)) && (
        <div class="confetti">
          {Array.from({ length: CONFETTI }, (_, index) => (
            <i style={{ left: scatter(index).left, "--nth": (index * 7) % 11 }}>
              <SuitMark suit="H" />
            </i>
          ))}
        </div>
      )}
    </>
  );
}
