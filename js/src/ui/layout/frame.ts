/** How the room on the page is shared between the table, the timeline and the side pane. */
import { heightFor, NARROW } from "./geometry";

export const NARROWEST = 260;
const WIDEST = 1400;
const PANE = { least: 300, most: 560, share: 0.42 };
/** The felt beside a pane. Any taller, one that is not wide would be laid out as on a phone. */
const BESIDE = { leastWidth: 440, mostHeight: 555 };
/** The height, in pixels, that JupyterLab's menus, tabs and status bar take from the window. */
const HOST_CHROME = 135;
/** The height of a cell of three lines, which stays in sight above the table until a pane opens. */
const CELL = 75;
const PAGE_MARGINS = 32;
/** A narrow timeline has its buttons above its strips instead of beside them. */
const TIMELINE = { wide: 60, narrow: 104 };
/** A note's type, in pixels. It is large unless it would then need more than `lines` lines. */
const NOTE = { large: 21, small: 16, lines: 2, mostLines: 5, beside: 110, padding: 14 };
/** A full screen is laid out at about this size, and then scaled. */
const SLIDE = { table: 720, withPane: 1000, height: 540 };

export interface AvailableSpace {
  /** The width on offer in the page. */
  width: number;
  /** The size of the full screen, or else of the window, which in a frame may be very tall. */
  window: { width: number; height: number };
}

export interface FrameContents {
  isFull: boolean;
  /** Whether the table is all that its page shows, with no notebook round it. */
  isAlone?: boolean;
  hasPane: boolean;
  hasTimeline: boolean;
  /** How many characters the line's longest note needs room for. */
  longestNote?: number;
  reveal: boolean;
}

/** Sizes are in pixels before `scale`. */
export interface Frame {
  scale: number;
  tableWidth: number;
  tableHeight: number;
  /** The timeline runs under both the table and a pane beside it. */
  timelineHeight: number;
  /** The note's band, which is part of the timeline's height. */
  note: { height: number; size: number };
  /** 0 if there is no pane, or if it goes below the table. */
  paneWidth: number;
}

function noteBand(width: number, { hasTimeline, longestNote }: FrameContents): Frame["note"] {
  if (!hasTimeline || !longestNote) return { height: 0, size: 0 };
  const linesAt = (size: number) => Math.ceil((longestNote * size * 0.55) / (width - NOTE.beside));
  const size = linesAt(NOTE.large) <= NOTE.lines ? NOTE.large : NOTE.small;
  const lines = Math.min(linesAt(size), NOTE.mostLines);
  return { height: Math.max(Math.ceil(lines * size * 1.25) + NOTE.padding, 40), size };
}

function scaleToFill({ width, height }: AvailableSpace["window"], contents: FrameContents): number {
  if (width < NARROW) {
    const below = contents.hasTimeline ? TIMELINE.narrow + noteBand(width, contents).height : 0;
    const needed = heightFor(width, 0, contents.reveal) + below;
    return Math.min(width / NARROWEST, contents.hasPane ? 1 : height / needed, 1);
  }
  const across = width / (contents.hasPane ? SLIDE.withPane : SLIDE.table);
  const slide = SLIDE.height + (contents.hasTimeline ? TIMELINE.wide : 0);
  const scale = Math.min(Math.max(across, 1), height / slide);
  return Math.min(scale, height / (slide + noteBand(width / scale, contents).height));
}

export function frameFor(room: AvailableSpace, contents: FrameContents): Frame {
  const { isFull, hasPane, hasTimeline, reveal } = contents;
  const scale = isFull ? scaleToFill(room.window, contents) : 1;
  const width = Math.max(isFull ? room.window.width / scale : room.width, NARROWEST);
  const isBeside = hasPane && width >= BESIDE.leastWidth + PANE.least;
  const paneWidth = isBeside
    ? Math.floor(Math.min(width * PANE.share, PANE.most, width - BESIDE.leastWidth))
    : 0;
  const tableWidth = Math.min(width - paneWidth, isFull ? Infinity : WIDEST);
  const note = noteBand(tableWidth + paneWidth, contents);
  const timelineHeight = hasTimeline
    ? TIMELINE[width < NARROW ? "narrow" : "wide"] + note.height
    : 0;

  const inNotebook = HOST_CHROME + (isBeside ? 0 : CELL);
  const taken = isFull ? 0 : contents.isAlone ? PAGE_MARGINS : inNotebook;
  const height = room.window.height / scale - timelineHeight - taken;
  const heightIn = (spare: number) =>
    isBeside && tableWidth < NARROW
      ? Math.min(heightFor(NARROW, spare, reveal), BESIDE.mostHeight)
      : heightFor(tableWidth, spare, reveal);
  const fills = isFull && (isBeside || !hasPane);
  const tableHeight = fills ? Math.max(height, heightIn(0)) : heightIn(height);
  return { scale, tableWidth, tableHeight, timelineHeight, note, paneWidth };
}
