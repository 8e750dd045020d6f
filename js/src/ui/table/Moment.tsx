import { QUEEN } from "../cards/card";
import { CardPicture } from "../cards/Face";
import { does } from "../common/seats";
import { counted } from "../common/words";
import { scatter } from "../layout/poses";
import { moonShot } from "../playback/narration";
import { useTable } from "../workspace/context";

const STARS = 36;

/** The queen's and the moon's moment. Screen readers get them from the log of plays. */
export function Moment() {
  const { scene, snapshot } = useTable();
  const { beat, won, row } = scene;
  if (beat === "queen" && won) {
    return (
      <div class="moment moment-queen" aria-hidden="true">
        <CardPicture card={QUEEN} />
        <p class="moment-title">{does(snapshot, won.winner, "take")} the queen</p>
        <p class="moment-note">{counted(won.points, "point")} in this trick</p>
      </div>
    );
  }
  if (beat !== "moon" || !row || row.moon === null) return null;
  return (
    <div class="moment moment-moon" aria-hidden="true">
      {Array.from({ length: STARS }, (_, index) => (
        <i class="star" style={{ ...scatter(index), "--nth": index % 5 }} />
      ))}
      <div class="moon" />
      <p class="moment-title">{moonShot(snapshot, row.moon)}</p>
      <p class="moment-note">Every heart and the queen of spades</p>
    </div>
  );
}
