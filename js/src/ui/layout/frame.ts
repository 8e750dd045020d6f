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
/** A note's type sizes, and the pixels that its band needs beside it and above and below it. */
const NOTE = { sizes: [24, 20, 16], beside: 110, padding: 12, leading: 1.25, letterWidth: 0.55 };
/** The band grows to this height for large type, and then to this for the smallest. */
const NOTE_BAND = { least: 44, forLargeType: 72, most: 112 };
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
  noteHeight: number;
  /** 0 if there is no pane, or if it goes below the table. */
  paneWidth: number;
}

/** About how tall some paragraphs of these lengths are, in a band of this width. */
function heightOfNote(lengths: number[], size: number, width: number): number {
  const perLine = (width - NOTE.beside) / (size * NOTE.letterWidth);
  const lines = lengths.reduce((sum, length) => sum + Math.max(Math.ceil(length / perLine), 1), 0);
  return Math.ceil(lines * size * NOTE.leading) + NOTE.padding;
}

/** The largest type in which the note fits its band. If none does, it scrolls. */
export function noteSize(note: string, width: number, height: number): number {
  const lengths = note.split("\n").map((line) => line.length);
  const fits = (size: number) => heightOfNote(lengths, size, width) <= height;
  return NOTE.sizes.find(fits) ?? Math.min(...NOTE.sizes);
}

function noteHeightFor(width: number, { hasTimeline, longestNote }: FrameContents): number {
  if (!hasTimeline || !longestNote) return 0;
  const heights = NOTE.sizes.map((size) => heightOfNote([longestNote], size, width));
  const height = heights.find((each) => each <= NOTE_BAND.forLargeType) ?? Math.min(...heights);
  return Math.min(Math.max(height, NOTE_BAND.least), NOTE_BAND.most);
}

function scaleToFill({ width, height }: AvailableSpace["window"], contents: FrameContents): number {
  if (width < NARROW) {
    const below = contents.hasTimeline ? TIMELINE.narrow + noteHeightFor(width, contents) : 0;
    const needed = heightFor(width, 0, contents.reveal) + below;
    return Math.min(width / NARROWEST, contents.hasPane ? 1 : height / needed, 1);
  }
  const across = width / (contents.hasPane ? SLIDE.withPane : SLIDE.table);
  const slide = SLIDE.height + (contents.hasTimeline ? TIMELINE.wide : 0);
  const scale = Math.min(Math.max(across, 1), height / slide);
  return Math.min(scale, height / (slide + noteHeightFor(width / scale, contents)));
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
  const noteHeight = noteHeightFor(tableWidth + paneWidth, contents);
  const timelineHeight = hasTimeline
    ? TIMELINE[width < NARROW ? "narrow" : "wide"] + noteHeight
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
  return { scale, tableWidth, tableHeight, timelineHeight, noteHeight, paneWidth };
}
