/** Dragging and flicking the cards of the hand, by mouse, pen or finger. */
import { useRef } from "preact/hooks";
import type { Point } from "../layout/geometry";

/** In pixels. A press that moves less than `start` is a click, and less than `slip` a clumsy one. */
const TRAVEL = { start: 5, slip: 16 };
/** How far a card must be carried towards its goal, in card widths. */
const CARRY = 0.55;
/** A flick is this fast, in pixels a millisecond, over its last `milliseconds`. */
const FLICK = { speed: 0.35, milliseconds: 100 };

interface Sample extends Point {
  time: number;
}

/** Whether a drag along this path chooses its card. `way` is −1 if its goal is above, or else 1. */
export function isChosenBy(path: Sample[], way: 1 | -1, cardWidth: number): boolean {
  const [first, last] = [path[0], path.at(-1)] as [Sample, Sample];
  if (path.every((sample) => distance(first, sample) < TRAVEL.slip)) return true;
  const recent = path.find(({ time }) => last.time - time <= FLICK.milliseconds) ?? last;
  const speed = (way * (last.y - recent.y)) / Math.max(last.time - recent.time, 1);
  const carried = way * (last.y - first.y);
  return carried > CARRY * cardWidth || (carried > TRAVEL.slip && speed > FLICK.speed);
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

interface DraggedCard {
  /** Whether it follows the pointer. If not, it can still be clicked. */
  canDrag: boolean;
  way: 1 | -1;
  width: number;
  /** `moved` is how far the card was from its place when it was let go. */
  onChoose: (moved: Point) => void;
}

/**
 * Returns a function that gives a card its pointer and click handlers. A dragged card is moved by
 * its own style, with no redraw, and glides to wherever it belongs once it is let go.
 */
export function useDrag() {
  const press = useRef<{ id: number; path: Sample[]; scale: number; isDrag: boolean } | null>(null);
  const droppedAt = useRef(-Infinity);

  /** Adds an event to the path of the press that it belongs to, if any, and returns that. */
  function follow({ pointerId, clientX, clientY, timeStamp: time }: PointerEvent) {
    const held = press.current;
    if (held?.id !== pointerId) return null;
    held.path.push({ x: clientX / held.scale, y: clientY / held.scale, time });
    const [first, last] = [held.path[0], held.path.at(-1)] as [Sample, Sample];
    held.isDrag ||= distance(first, last) >= TRAVEL.start;
    return { ...held, moved: { x: last.x - first.x, y: last.y - first.y } };
  }

  function carry(event: PointerEvent, moved: Point | null): void {
    const card = event.currentTarget as HTMLElement;
    card.toggleAttribute("data-dragged", moved !== null);
    card.style.translate = moved ? `${moved.x}px ${moved.y}px` : "";
  }

  function letGo(event: PointerEvent): void {
    if (press.current?.id !== event.pointerId) return;
    press.current = null;
    carry(event, null);
  }

  return ({ canDrag, way, width, onChoose }: DraggedCard) => ({
    "data-drags": canDrag ? (way < 0 ? "up" : "down") : undefined,
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || !event.isPrimary) return;
      const card = event.currentTarget as HTMLElement;
      // The click is then this card's, even if the hand shifts while the button is down.
      card.setPointerCapture(event.pointerId);
      const felt = card.offsetParent as HTMLElement;
      const scale = felt.getBoundingClientRect().width / felt.offsetWidth;
      press.current = { id: event.pointerId, path: [], scale, isDrag: false };
      droppedAt.current = -Infinity;
      follow(event);
    },
    onPointerMove(event: PointerEvent) {
      const held = follow(event);
      if (held?.isDrag && canDrag) carry(event, held.moved);
    },
    onPointerUp(event: PointerEvent) {
      const held = follow(event);
      letGo(event);
      if (!held?.isDrag) return;
      droppedAt.current = event.timeStamp;
      if (isChosenBy(held.path, way, width)) onChoose(held.moved);
    },
    onLostPointerCapture: letGo,
    onClick(event: MouseEvent) {
      // A drag may end in a click, at the same moment.
      if (event.timeStamp - droppedAt.current > FLICK.milliseconds) onChoose({ x: 0, y: 0 });
    },
  });
}
