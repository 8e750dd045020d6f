/** Where things go on a table of a given size, in pixels from its top left corner. */

export interface Point {
  x: number;
  y: number;
}

export const CARD_RATIO = 1.4;
export const NARROW = 540;
const TINY = 340;
const ROOMY = 800;
const USUAL_HEIGHT = 540;
/** The narrowest strip of a card that a finger can be asked to hit. */
const FINGER = 38;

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
  /** Card widths. */
  handCard: number;
  trickCard: number;
  openCard: number;
  centre: Point;
  /** How far above the centre a pass lies, to leave room for a long hint under its button. */
  passRise: number;
  plateWidth: number;
  /** Where the name plates and the trick's cards go, clockwise from the bottom seat. */
  plates: Point[];
  trickSpots: Point[];
  /** The middle of each opponent's cards, and the width that face-up ones may fill. */
  fans: Point[];
  openWidths: number[];
}

/** The height that suits a table of this width, where there is `room` to show it all at once. */
export function heightFor(width: number, room: number, reveal: boolean): number {
  if (width < NARROW) return (reveal ? 790 : 606) + (width < TINY ? 56 : 0);
  const wanted = Math.min(Math.max(width * 0.6, USUAL_HEIGHT + 20), 800);
  return Math.round(Math.max(Math.min(wanted, room), 490));
}

/** How many rows a hand needs on a table of this width, for each card to be easy to tap. */
export function handRows(width: number, cards: number): number {
  const room = width - 20 - narrowCard(width);
  const fits = (rows: number) => room >= FINGER * (Math.ceil(cards / rows) - 1);
  return width >= NARROW || fits(1) ? 1 : width < TINY && !fits(2) ? 3 : 2;
}

/** A board for one position. It is less tall, with room only for these cards and a short prompt. */
export function measureSmall(width: number, cards: number): Geometry {
  if (width >= NARROW) return measure(width, 436, false, { prompt: 68, plate: 168 });
  const hand = [1.2, 1.95, 2.65][handRows(width, cards) - 1] ?? 0;
  const prompt = width < TINY ? 70 : 50;
  const height = Math.round(330 + prompt + hand * narrowCard(width));
  return measure(width, height, false, { hand, prompt, passRise: 8 });
}

/** `custom` replaces the usual sizes: the hand's in card widths, and the others in units. */
export function measure(
  width: number,
  height: number,
  reveal: boolean,
  custom: { hand?: number; prompt?: number; passRise?: number; plate?: number } = {},
): Geometry {
  const isNarrow = width < NARROW;
  const isTiny = width < TINY;
  const isRoomy = width >= ROOMY;
  const unit = isNarrow ? 1 : Math.min(height / USUAL_HEIGHT, width / 600);
  const middle = width / 2;

  const railTop = height - 54 * unit;
  const handCard = isNarrow ? narrowCard(width) : Math.min((reveal ? 82 : 100) * unit, width / 6.6);
  const handTop = railTop - handCard * (custom.hand ?? (isTiny ? 2.65 : isNarrow ? 1.95 : 1.2));
  const openCard = isTiny ? 40 : isNarrow ? 50 : (isRoomy ? 62 : 50) * unit;

  const trickTop = isNarrow ? (reveal ? 258 : 90) : (reveal ? 105 : 76) * unit;
  // With every hand face up, the prompt carries the computers' reasons, which run to several lines.
  const narrowPrompt = (reveal ? 136 : 94) + (isTiny ? 56 : 0);
  const promptRoom = isNarrow ? narrowPrompt : reveal ? (isRoomy ? 72 : 88) : 58;
  const trickBottom = handTop - (custom.prompt ?? promptRoom) * unit;
  const chipGap = 30 * unit;
  const plateWidth = isNarrow
    ? Math.min(150, middle - (isTiny ? 37 : 46))
    : (custom.plate ?? (isRoomy ? 164 : 144)) * unit;
  const besidePlates = reveal && !isNarrow ? middle - plateWidth - 66 * unit - 14 : Infinity;
  const halfHeight = (trickBottom - trickTop - chipGap) / 2;
  const trickCard = Math.min(
    halfHeight / CARD_RATIO,
    besidePlates,
    isTiny ? 58 : isNarrow ? 72 : 84 * unit,
  );
  const centre = { x: middle, y: (trickTop + trickBottom) / 2 };
  const rise = (trickCard * CARD_RATIO + chipGap) / 2;
  const reach = (isTiny ? 58 : 66 * unit) + trickCard / 2;

  const sideRoom = isNarrow ? middle - 14 : middle - reach - trickCard / 2 - 26 * unit;
  const sideWidth = Math.min(sideRoom, openCard * 3.8);

  function sides(): { plate: Point; fan: Point } {
    if (reveal) {
      const x = isNarrow ? 7 + sideWidth / 2 : 14 * unit + sideRoom / 2;
      const y = isNarrow ? 282 : centre.y - 66 * unit;
      const plate = { x: Math.max(isNarrow ? 0 : x, 7 + plateWidth / 2), y };
      return { plate, fan: { x, y: isNarrow ? 198 : y + 94 * unit } };
    }
    if (isRoomy) {
      return { plate: { x: 34 * unit + plateWidth / 2, y: centre.y }, fan: { x: 0, y: centre.y } };
    }
    const plate = { x: 7 + plateWidth / 2, y: centre.y - trickCard * 0.7 - 32 * unit };
    return { plate, fan: { x: 0, y: centre.y + 22 * unit } };
  }

  const { plate, fan } = sides();
  const mirrored = ({ x, y }: Point) => ({ x: width - x, y });
  const topPlate = isNarrow ? (reveal ? 117 : 58) : (reveal ? 77 : 47) * unit;
  const topFan = reveal ? (isNarrow ? 52 : 8 * unit) + openCard * 0.7 : 0;
  const bottom = { x: middle, y: (railTop + height) / 2 };
  return {
    width,
    height,
    unit,
    isNarrow,
    isTiny,
    isRoomy,
    railTop,
    handTop,
    handCard,
    trickCard,
    openCard,
    centre,
    passRise: (custom.passRise ?? (isTiny ? 12 : isNarrow ? 20 : 32)) * unit,
    plateWidth,
    plates: [bottom, plate, { x: middle, y: topPlate }, mirrored(plate)],
    trickSpots: [
      { x: middle, y: centre.y + rise },
      { x: middle - reach, y: centre.y },
      { x: middle, y: centre.y - rise },
      { x: middle + reach, y: centre.y },
    ],
    fans: [bottom, fan, { x: middle, y: topFan }, mirrored(fan)],
    openWidths: [0, sideWidth, Math.min(openCard * 6.2, width - 20), sideWidth],
  };
}
