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
  reveal: boolean;
}

/** Sizes are in pixels before `scale`. */
export interface Frame {
  scale: number;
  tableWidth: number;
  tableHeight: number;
  /** The timeline runs under both the table and a pane beside it. */
  timelineHeight: number;
  /** 0 if there is no pane, or if it goes below the table. */
  paneWidth: number;
}

function scaleToFill({ width, height }: AvailableSpace["window"], contents: FrameContents): number {
  if (width < NARROW) {
    const needed =
      heightFor(width, 0, contents.reveal) + (contents.hasTimeline ? TIMELINE.narrow : 0);
    return Math.min(width / NARROWEST, contents.hasPane ? 1 : height / needed, 1);
  }
  const across = width / (contents.hasPane ? SLIDE.withPane : SLIDE.table);
  const down = height / (SLIDE.height + (contents.hasTimeline ? TIMELINE.wide : 0));
  return Math.min(Math.max(across, 1), down);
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
  const timelineHeight = hasTimeline ? TIMELINE[width < NARROW ? "narrow" : "wide"] : 0;

  const inNotebook = HOST_CHROME + (isBeside ? 0 : CELL);
  const taken = isFull ? 0 : contents.isAlone ? PAGE_MARGINS : inNotebook;
  const height = room.window.height / scale - timelineHeight - taken;
  const heightIn = (spare: number) =>
    isBeside && tableWidth < NARROW
      ? Math.min(heightFor(NARROW, spare, reveal), BESIDE.mostHeight)
      : heightFor(tableWidth, spare, reveal);
  const fills = isFull && (isBeside || !hasPane);
  const tableHeight = fills ? Math.max(height, heightIn(0)) : heightIn(height);
  return { scale, tableWidth, tableHeight, timelineHeight, paneWidth };
}
