import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { clamp, placeAt, type Span, shareAt, shareOfSpan, spanAtPlace } from "../playback/timeline";
import { useTable } from "../workspace/context";

/** A press this near a mark means the mark, and a pointer that moves less is not dragging. */
const NEAR_PX = 5;

export interface Pin {
  at: number;
  kind: "big" | "fork" | "note";
  title: string;
  picture?: ComponentChildren;
}

interface Props {
  name: "Deals" | "Tricks";
  spans: Span[];
  label: (span: Span) => ComponentChildren;
  marks: Pin[];
  place: number;
  /** The furthest place that it can be dragged to. */
  last: number;
  /** The place in words. */
  text: string;
  /** Where the arrow keys lead. */
  beside: (way: 1 | -1) => number;
}

/** A slider over a row of deals or tricks. */
export function Strip({ name, spans, label, marks, place, last, text, beside }: Props) {
  const { playback, snapshot } = useTable();
  const length = snapshot.timeline?.length ?? 0;
  const first = spans[0]?.from ?? 0;
  const drag = useRef<{ from: number; hasMoved: boolean } | null>(null);
  const left = (at: number) => ({ left: `${shareAt(spans, at) * 100}%` });

  function pointedAt(event: PointerEvent): number {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const share = (event.clientX - box.left) / box.width;
    const at = placeAt(spans, share);
    if (drag.current?.hasMoved) return at;
    // With less than a pixel for each move, a press can only mean a whole span.
    const { from = 0, to = 0 } = spans[Math.floor(share * spans.length)] ?? {};
    if (box.width / spans.length < to - from) return from;
    const isNear = (mark: Pin) => Math.abs(shareAt(spans, mark.at) - share) * box.width < NEAR_PX;
    return marks.find(isNear)?.at ?? at;
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    drag.current = { from: event.clientX, hasMoved: false };
    playback.stepper.look(Math.min(pointedAt(event), last));
  }

  function onPointerMove(event: PointerEvent): void {
    if (!drag.current) return;
    drag.current.hasMoved ||= Math.abs(event.clientX - drag.current.from) >= NEAR_PX;
    if (drag.current.hasMoved) playback.stepper.scrub(Math.min(pointedAt(event), last));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [before, after] = [beside(-1), beside(1)];
    const arrows = { ArrowLeft: before, ArrowDown: before, ArrowRight: after, ArrowUp: after };
    const to = ({ ...arrows, Home: first, End: last } as Record<string, number>)[event.key];
    if (to === undefined) return;
    event.preventDefault();
    playback.stepper.look(to);
  }

  const current = spanAtPlace(spans, name === "Deals" ? place + 1 : place);
  return (
    <div
      class={`strip strip-${name.toLowerCase()}`}
      role="slider"
      tabIndex={0}
      aria-label={name}
      aria-valuemin={first}
      aria-valuemax={last}
      aria-valuenow={clamp(place, first, last)}
      aria-valuetext={text}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={() => {
        drag.current = null;
      }}
      onKeyDown={onKeyDown}
    >
      {spans.map((span) => (
        <span
          class={span === current ? "span current" : span.from < length ? "span" : "span to-come"}
          style={{ "--shown": shareOfSpan(span, place), "--made": shareOfSpan(span, length) }}
        >
          {label(span)}
        </span>
      ))}
      {marks.map(({ at, kind, title, picture }) => (
        <span class={`pin pin-${kind}`} style={left(at)} title={title}>
          {picture}
        </span>
      ))}
      <span class="thumb" style={left(place)} />
    </div>
  );
}
