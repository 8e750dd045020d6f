import { CardPicture } from "../cards/Face";
import { bigCardsIn, markedNames } from "../cards/worth";
import { subjectAndVerb } from "../common/seats";
import { capitalise, countOf } from "../common/words";
import { scatter } from "../layout/poses";
import { moonText } from "../playback/narration";
import { useTable } from "../workspace/context";

const STARS = 36;

/** Covers the felt when a big card is taken or a moon is shot. Screen readers use the log. */
export function Moment() {
  const { scene, snapshot } = useTable();
  const { beat, won, row } = scene;
  const { game } = snapshot;
  if (beat === "big" && won) {
    const cards = bigCardsIn(game, won.cards);
    return (
      <div class="moment moment-big" aria-hidden="true">
        <div>
          {cards.map((card) => (
            <CardPicture card={card} game={game} />
          ))}
        </div>
        <p class="moment-title">
          {subjectAndVerb(snapshot, won.winner, "take")} {markedNames(game, cards)}
        </p>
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
      <p class="moment-note">{capitalise(game.moon_cards)}</p>
    </div>
  );
}
