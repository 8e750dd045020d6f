/** Places in a match, as values of the timeline's cursor: where its deals and tricks lie. */
import type { Snapshot, Timeline, TimelineDeal } from "../../connection/protocol";

const TRICKS = 13;

/** A stretch of moves. It is entered by the move after `from`, and complete at `to`. */
export interface Span {
  from: number;
  to: number;
  /** The number of the deal or the trick; 0 for the pass. */
  number: number;
}

export function isLookingBack({ timeline }: Snapshot): boolean {
  return !!timeline && timeline.cursor < timeline.length;
}

export function dealAtPlace({ deals }: Timeline, place: number): TimelineDeal | undefined {
  return deals.findLast(({ start }) => start <= place) ?? deals[0];
}

export function dealSpan({ start, tricks_from, number }: TimelineDeal): Span {
  return { from: start, to: tricks_from + 4 * TRICKS, number };
}

/** The pass, if there is one, and each trick that is not over before the deal starts. */
export function trickSpans({ start, tricks_from }: TimelineDeal): Span[] {
  return Array.from({ length: TRICKS + 1 }, (_, number) => {
    const to = tricks_from + 4 * number;
    return { from: Math.max(to - 4, start), to, number };
  }).filter(({ to }) => to > start);
}

export function spanAtPlace(spans: Span[], place: number): Span | undefined {
  return spans.find(({ to }) => place <= to) ?? spans.at(-1);
}

/** How far along a row of equally wide spans a place is, from 0 to 1. */
export function shareAt(spans: Span[], place: number): number {
  const span = spanAtPlace(spans, place);
  return span ? (spans.indexOf(span) + shareOfSpan(span, place)) / spans.length : 0;
}

export function placeAt(spans: Span[], share: number): number {
  const along = clamp(share, 0, 1) * spans.length;
  const index = Math.min(Math.floor(along), spans.length - 1);
  const { from = 0, to = 0 } = spans[index] ?? {};
  return Math.round(from + (along - index) * (to - from));
}

export const shareOfSpan = ({ from, to }: Span, place: number): number =>
  clamp((place - from) / (to - from), 0, 1);

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(Math.min(value, most), least);

/** The nearest edge of a trick or of a deal, in a direction. */
export function nextEdge(timeline: Timeline, place: number, of: "trick" | "deal", way: 1 | -1) {
  const spans = timeline.deals.flatMap(of === "deal" ? dealSpan : trickSpans);
  const edges = spans.flatMap(({ from, to }) => [from, to]);
  const edge = way > 0 ? edges.find((at) => at > place) : edges.findLast((at) => at < place);
  return clamp(edge ?? place + way, 0, timeline.length);
}

export const stageName = (trick: number | null): string => (trick ? `trick ${trick}` : "the pass");

export const isInPastOrStudy = (snapshot: Snapshot): boolean =>
  isLookingBack(snapshot) || !!snapshot.study;
