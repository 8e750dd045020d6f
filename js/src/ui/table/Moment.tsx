import { QUEEN } from "../cards/card";
import { CardPicture } from "../cards/Face";
import { subjectAndVerb } from "../common/seats";
import { countOf } from "../common/words";
import { scatter } from "../layout/poses";
import { moonText } from "../playback/narration";
import { useTable } from "../workspace/context";

const STARS = 36;

/** Covers the felt when the queen is taken or a moon is shot. Screen readers use the log. */
export function Moment() {
  const { scene, snapshot } = useTable();
  const { beat, won, row } = scene;
  if (beat === "queen" && won) {
    return (
      <div class="moment moment-queen" aria-hidden="true">
        <CardPicture card={QUEEN} />
        <p class="moment-title">{subjectAndVerb(snapshot, won.winner, "take")} the queen</p>
        <p class="moment-note">{countOf(won.points, "point")} in this trick</p>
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
      <p class="moment-title">{moonText(snapshot, row.moon)}</p>
      <p class="moment-note">Every heart and the queen of spades</p>
    </div>
  );
}
