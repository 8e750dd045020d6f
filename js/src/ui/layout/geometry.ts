/** Where things go on a table of a given size, in pixels from its top left corner. */

export interface Point {
  x: number;
  y: number;
}

export const CARD_RATIO = 1.4;
/** Below this width a table is laid out as on a phone, if it has the height for that. */
export const NARROW = 540;
/** Below this width it always is. */
const NARROWEST_WIDE = 440;
const TINY = 340;
const ROOMY = 800;
const USUAL_HEIGHT = 540;
const LEAST_HEIGHT = 450;
/** The narrowest strip of a card that is easy for a finger to hit. */
const FINGER = 38;
/** A name plate's size in ems. One with no portrait is shorter. */
const PLATE = { width: 13.2, plainWidth: 10, height: 3.2 };

/** What the deal's number and the buttons take from the two top corners together, in ems. */
const TOP_BAR_ENDS = 18;

/** On the slimmest phones a prompt runs to more lines, and the table is taller by this much. */
const extraForWords = (width: number): number => (width < 375 ? 56 : 0);

const narrowCard = (width: number): number => (width < TINY ? 62 : 74);

export interface Geometry {
  width: number;
  height: number;
  /** The scale factor for text and spacing: 1 on a laptop. */
  unit: number;
  isNarrow: boolean;
  /** Whether the table is as small as in a notebook on a phone. */
  isTiny: boolean;
  isRoomy: boolean;
  railTop: number;
  handTop: number;
  handRows: 1 | 2;
  /** Card widths. */
  handCard: number;
  trickCard: number;
  openCard: number;
  passCard: number;
  centre: Point;
  /** How far down the middle of a pass lies, and how far up a long prompt may push it. */
  passY: number;
  passCeiling: number;
  /** The bottom seat's plate, on the rail. */
  plateWidth: number;
  plateHeight: number;
  /** Where the name plates and the trick's cards go, clockwise from the bottom seat. */
  plates: (Point & { width: number })[];
  trickSpots: Point[];
  /** The middle of each opponent's cards, and the width that face-up ones may fill. */
  fans: Point[];
  openWidths: number[];
}

/** The height that suits a table of this width, where there is `room` to show it all at once. */
export function heightFor(width: number, room: number, reveal: boolean): number {
  if (width < NARROW) return (reveal ? 790 : 606) + extraForWords(width);
  const wanted = Math.min(Math.max(width * 0.6, USUAL_HEIGHT + 20), 800);
  return Math.round(Math.max(Math.min(wanted, room), LEAST_HEIGHT));
}

/** A board for one position. It is less tall, with room only for these cards and a short prompt. */
export function measureSmall(width: number, cards: number): Geometry {
  if (width >= NARROW) return measure(width, 436, false, { prompt: 68, plate: PLATE.plainWidth });
  const handRows = width - 20 - narrowCard(width) >= FINGER * (cards - 1) ? 1 : 2;
  const prompt = width < TINY ? 70 : 50;
  const height = Math.round(330 + prompt + handDepth(handRows) * narrowCard(width));
  return measure(width, height, false, {
    isNarrow: true,
    handRows,
    prompt,
    passRise: 8,
    plate: PLATE.plainWidth,
  });
}

/** How much of the felt a hand covers above the rail, in card widths. */
const handDepth = (rows: number): number => (rows === 1 ? 1.2 : 1.95);

/** Sizes that replace the usual ones: the plate's in ems, and the others in units. */
interface CustomSizes {
  isNarrow?: boolean;
  handRows?: 1 | 2;
  prompt?: number;
  passRise?: number;
  plate?: number;
}

export function measure(
  width: number,
  height: number,
  reveal: boolean,
  custom: CustomSizes = {},
): Geometry {
  const isUpright = width < NARROW && height >= heightFor(width, 0, reveal);
  const isNarrow = custom.isNarrow ?? (width < NARROWEST_WIDE || isUpright);
  const isTiny = width < TINY;
  const isRoomy = width >= ROOMY;
  const unit = isNarrow ? 1 : Math.min(height / USUAL_HEIGHT, width / 600);
  const em = Math.max(13, 14 * unit);
  const middle = width / 2;

  const railTop = height - Math.max(54 * unit, 48);
  const handRows = custom.handRows ?? (isNarrow ? 2 : 1);
  const handCard = isNarrow ? narrowCard(width) : Math.min((reveal ? 82 : 100) * unit, width / 6.6);
  const handTop = railTop - handCard * handDepth(handRows);
  const openCard = isTiny ? 40 : isNarrow ? 50 : Math.max((isRoomy ? 62 : 50) * unit, 42);
  const openHeight = openCard * CARD_RATIO;
  const plateHeight = PLATE.height * em;
  const plateWidth = isNarrow
    ? Math.min(143, middle - (isTiny ? 37 : 46))
    : (custom.plate ?? PLATE.width) * em;
  // The smallest table has no room for a portrait beside the trick, so its plates stand above.
  const arePlatesAbove = isTiny && !custom.plate;
  const otherPlates = arePlatesAbove ? Math.min(143, middle - 15) : plateWidth;

  /** The top seat's plate and cards, and the line below both. Open cards are never covered. */
  function top(): { plate: Point; fan: Point; openWidth: number; bottom: number } {
    const openWidth = Math.min(openCard * 6.2, isNarrow ? width - 20 : width - TOP_BAR_ENDS * em);
    const at = (plateY: number, fanY: number, bottom = plateY + plateHeight / 2) => ({
      plate: { x: middle, y: plateY },
      fan: { x: middle, y: fanY },
      openWidth,
      bottom,
    });
    if (!reveal) return at(arePlatesAbove ? 70 : isNarrow ? 58 : Math.max(47 * unit, 40), 0);
    const y = (isNarrow ? 52 : 8 * unit) + openHeight / 2;
    const gap = 0.7 * em;
    const beside = Math.min(openWidth, width - (TOP_BAR_ENDS + 8) * em - plateWidth - gap);
    if (beside < openCard * 5) return at(y + (openHeight + plateHeight) / 2 + 4, y);
    return {
      plate: { x: middle - (beside + gap) / 2, y },
      fan: { x: middle + (plateWidth + gap) / 2, y },
      openWidth: beside,
      bottom: y + openHeight / 2 + 4,
    };
  }

  const north = top();
  const twoOpenRows = openCard * 2.3;
  const sideRows = (reveal ? twoOpenRows : 0) + (arePlatesAbove ? plateHeight + 5 : 0);
  const trickTop = north.bottom + (isNarrow ? 10 + sideRows : 7 * unit);
  // With every hand face up, the prompt carries the computers' reasons, which run to several lines.
  const narrowPrompt = (reveal ? 104 : 94) + extraForWords(width);
  const promptRoom = isNarrow ? narrowPrompt : Math.max(reveal && !isRoomy ? 76 : 62, 54 / unit);
  const trickBottom = handTop - (custom.prompt ?? promptRoom) * unit;
  const chipGap = 30 * unit;
  const halfHeight = (trickBottom - trickTop - chipGap) / 2;
  const besideOpenCards = reveal ? Math.max(middle - 76 * unit - 3.1 * openCard, 46) : Infinity;
  const widest = isTiny ? 58 : isNarrow ? 72 : Math.min(84 * unit, besideOpenCards);
  const trickCard = Math.min(halfHeight / CARD_RATIO, widest);
  const centre = { x: middle, y: (trickTop + trickBottom) / 2 };
  const rise = (trickCard * CARD_RATIO + chipGap) / 2;
  const reach = (isTiny ? 58 : (isNarrow || isRoomy || !reveal ? 66 : 54) * unit) + trickCard / 2;

  const sideRoom = isNarrow ? middle - 14 : middle - reach - trickCard / 2 - 22 * unit;
  const sideWidth = Math.min(sideRoom, openCard * 3.8);

  function sides(): { plate: Point; fan: Point } {
    const edge = 7 + otherPlates / 2;
    const trickEdge = arePlatesAbove ? trickTop : centre.y - (trickCard * CARD_RATIO) / 2;
    const aboveTrick = trickEdge - plateHeight / 2 - 7 * unit;
    if (reveal && isNarrow) {
      const x = 7 + sideWidth / 2;
      return {
        plate: { x: edge, y: aboveTrick },
        fan: { x, y: north.bottom + 5 + twoOpenRows / 2 },
      };
    }
    if (reveal) {
      const x = 12 * unit + sideRoom / 2;
      const y = aboveTrick + (plateHeight + openHeight) / 2 + openCard * 0.34 + 11;
      return { plate: { x: Math.max(x, edge), y: aboveTrick }, fan: { x, y } };
    }
    if (isRoomy) {
      return { plate: { x: 34 * unit + plateWidth / 2, y: centre.y }, fan: { x: 0, y: centre.y } };
    }
    return { plate: { x: edge, y: aboveTrick }, fan: { x: 0, y: centre.y + 22 * unit } };
  }

  const { plate, fan } = sides();
  const mirrored = ({ x, y }: Point) => ({ x: width - x, y });
  const bottom = { x: middle, y: (railTop + height) / 2 };
  const passCard = isNarrow ? 52 : trickCard * (isRoomy ? 1.15 : 1);
  const isUnderPlates = middle - 1.62 * passCard < plate.x + otherPlates / 2;
  const passCeiling =
    (isUnderPlates ? plate.y + plateHeight / 2 : north.bottom) + (passCard * CARD_RATIO) / 2 + 6;
  const passRise = (custom.passRise ?? (isTiny ? 12 : isNarrow ? 20 : 32)) * unit;
  return {
    width,
    height,
    unit,
    isNarrow,
    isTiny,
    isRoomy,
    railTop,
    handTop,
    handRows,
    handCard,
    trickCard,
    openCard,
    passCard,
    centre,
    passY: Math.max(centre.y - passRise, passCeiling),
    passCeiling,
    plateWidth,
    plateHeight,
    plates: [bottom, plate, north.plate, mirrored(plate)].map((point, side) => ({
      ...point,
      width: side === 0 ? plateWidth : otherPlates,
    })),
    trickSpots: [
      { x: middle, y: centre.y + rise },
      { x: middle - reach, y: centre.y },
      { x: middle, y: centre.y - rise },
      { x: middle + reach, y: centre.y },
    ],
    fans: [bottom, fan, north.fan, mirrored(fan)],
    openWidths: [0, sideWidth, north.openWidth, sideWidth],
  };
}

/** The height that the button under a pass takes, in pixels at a unit of 1. */
const PASS_BUTTON = 52;
/** The least share of their size to which a long prompt may shrink the cards in the middle. */
const LEAST_SHARE = 0.65;

/**
 * The table with its middle moved clear of a prompt whose top edge is at `promptTop`. The bottom
 * seat's card slides up between its neighbours, and if that is not enough the cards shrink.
 */
export function clearOfPrompt(table: Geometry, promptTop: number): Geometry {
  const { centre, trickCard, passCard, trickSpots } = table;
  const floor = promptTop - 6;

  /** A card's new width and middle: it rises as far as `ceiling`, then shrinks towards its top. */
  function fit(width: number, y: number, ceiling: number, bottom: number) {
    const half = (width * CARD_RATIO) / 2;
    const risen = Math.max(Math.min(y, bottom - half), ceiling);
    const share = Math.max(Math.min((bottom - risen + half) / (2 * half), 1), LEAST_SHARE);
    return { width: width * share, y: risen - half * (1 - share), shift: half * (1 - share) };
  }

  const own = fit(trickCard, trickSpots[0]?.y ?? 0, centre.y, floor);
  const button = PASS_BUTTON * Math.max(table.unit, 0.93);
  const pass = fit(passCard, table.passY, table.passCeiling, floor - button);
  return {
    ...table,
    trickCard: own.width,
    trickSpots: trickSpots.map(({ x, y }, side) => ({ x, y: side === 0 ? own.y : y - own.shift })),
    passCard: pass.width,
    passY: pass.y,
  };
}
