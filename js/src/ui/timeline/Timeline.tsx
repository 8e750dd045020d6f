import type { Snapshot, TimelineCard, TimelineDeal } from "../../connection/protocol";
import { cardName, suitOf } from "../cards/card";
import { CardMark, SuitMark } from "../cards/Face";
import { bigCardsIn } from "../cards/worth";
import { youOrName } from "../common/seats";
import { classes } from "../common/words";
import { NARROW } from "../layout/geometry";
import {
  dealAtPlace,
  dealSpan,
  nextEdge,
  type Span,
  spanAtPlace,
  stageName,
  trickSpans,
} from "../playback/timeline";
import { CommandButton } from "../workspace/commands";
import { useTable } from "../workspace/context";
import { NoteBand } from "./Notes";
import { type Pin, Strip } from "./Strip";

/** The room that "Deal 12" needs, and that a bare number needs. */
const LABEL_PX = { long: 62, short: 17 };
/** The width, in pixels, of the buttons beside the strips. */
const BUTTONS_PX = 332;
/** The width from which Think and the pass have room for their names. */
const LABELLED_PX = 800;
/** The width from which there is room for each of these buttons. The menu has them too. */
const NOTE_BUTTON_PX = 385;
const ROOM_BUTTON_PX = 425;

function takenText(snapshot: Snapshot, { card, taker }: TimelineCard): string {
  const who = taker !== null && youOrName(snapshot, taker, "you");
  return `The ${cardName(card)}${who ? `, taken by ${who}` : ""}`;
}

function bigCardPins(snapshot: Snapshot, { big_cards }: TimelineDeal): Pin[] {
  return big_cards.map((big) => ({
    at: big.at,
    kind: "big",
    title: takenText(snapshot, big),
    picture: <SuitMark suit={suitOf(big.card)} />,
  }));
}

/** The bar under the table: one strip for the match's deals, and one for this deal's tricks. */
export function Timeline({ width, noteHeight }: { width: number; noteHeight: number }) {
  const { snapshot, playback, panel } = useTable();
  const { timeline } = snapshot;
  const { place } = playback.stepper;
  const deal = timeline && dealAtPlace(timeline, place);
  if (!deal) return null;

  const { deals, length, branches } = timeline;
  const tricks = trickSpans(deal);
  const dealEnd = dealSpan(deal).to;
  const stage = stageName(spanAtPlace(tricks, place)?.number ?? null);
  const text = `Deal ${deal.number}, ${stage}: move ${place} of ${length}`;
  const forks = branches.flatMap(({ fork }): Pin[] =>
    fork === null ? [] : [{ at: fork, kind: "fork", title: "Another line parts from here" }],
  );
  const notes = timeline.notes.map((at): Pin => ({ at, kind: "note", title: "A note" }));
  const notesWithin = (from: number, to: number) =>
    notes.filter(({ at }) => at >= from && at <= to);

  const isStacked = width < NARROW;
  const isLabelled = width >= LABELLED_PX;
  const room = (width - (isStacked ? 20 : BUTTONS_PX)) / deals.length;
  const every = Math.ceil(LABEL_PX.short / room);
  function dealLabel({ number }: Span) {
    return room >= LABEL_PX.long ? `Deal ${number}` : number % every === 0 && number;
  }
  function trickLabel(trick: Span) {
    const played = deal?.big_cards.filter(({ at }) => trick === spanAtPlace(tricks, at)) ?? [];
    // There is room for one card, so it is the costliest. Its title tells of them all.
    const [card] = bigCardsIn(
      snapshot.game,
      played.map((big) => big.card),
    );
    if (!card) return trick.number || (isLabelled ? "Pass" : "P");
    return (
      <CardMark card={card} label={played.map((big) => takenText(snapshot, big)).join(". ")} />
    );
  }

  return (
    <div
      class={classes("timeline", isStacked && "stacked", place < length && "behind")}
      role="group"
      aria-label="Timeline"
      data-cursor={timeline.cursor}
      inert={panel === "note"}
    >
      {noteHeight > 0 && <NoteBand width={width} height={noteHeight} />}
      <div class="transport">
        <CommandButton name="back" kind="icon" />
        <CommandButton name="run" kind="icon" />
        <CommandButton name="step" kind="icon" />
        <CommandButton name="think" kind={isLabelled ? "tool" : "icon"} />
        {width >= ROOM_BUTTON_PX && <CommandButton name="room" kind="icon" />}
        {width >= NOTE_BUTTON_PX && <CommandButton name="note" kind="icon" />}
      </div>
      <div class="strips">
        <Strip
          name="Deals"
          spans={deals.map(dealSpan)}
          label={dealLabel}
          marks={[
            ...notesWithin(deals[0]?.start ?? 0, dealSpan(deals.at(-1) ?? deal).to),
            ...deals.flatMap((each) => bigCardPins(snapshot, each)),
            ...forks,
          ]}
          place={place}
          last={length}
          text={text}
          beside={(way) => nextEdge(timeline, place, "deal", way)}
        />
        <Strip
          name="Tricks"
          spans={tricks}
          label={trickLabel}
          marks={[
            ...notesWithin(deal.start, dealEnd),
            ...forks.filter(({ at }) => at >= deal.start && at < dealEnd),
          ]}
          place={place}
          // A deal's last card also deals the next, which would change the strip under the pointer.
          last={deal === deals.at(-1) && length <= dealEnd ? length : dealEnd - 1}
          text={text}
          beside={(way) => place + way}
        />
      </div>
      <div class="ways">
        <CommandButton name={snapshot.study && place >= length ? "record" : "now"} kind="primary" />
        <CommandButton name="lines" kind="tool" />
      </div>
    </div>
  );
}
