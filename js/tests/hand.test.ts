import { expect, test } from "vitest";
import { isChosenBy } from "../src/ui/board/useDrag";
import { inDisplayOrder, inHandRows } from "../src/ui/cards/order";
import { cards } from "./fixtures";

test.each([
  ["suit", "2H QS TD 3C 9C", "3C 9C TD QS 2H"],
  ["suit", "2H TD 3D 9C", "3D TD 9C 2H"],
  ["suit", "2H QS 9C", "9C 2H QS"],
  ["suit, high first", "2H QS TD 3C 9C", "9C 3C TD QS 2H"],
  ["rank", "9H QS TD 3C 9C", "3C 9C 9H TD QS"],
] as const)("by %s, %s is laid out as %s", (order, hand, shown) => {
  expect(inDisplayOrder(cards(hand), order)).toEqual(cards(shown));
});

test("on a phone no suit is split, and no card changes row or order as others come and go", () => {
  const hand = cards("2C 3C 4C 5C 6C 7C 8C 9C 2D AS 2H 3H");
  const rows = inHandRows(hand, 2);
  expect(rows).toEqual([hand.slice(0, 9), hand.slice(9)]);
  for (const gone of hand) {
    const without = (some: string[]) => some.filter((card) => card !== gone);
    expect(inHandRows(without(hand), 2)).toEqual(rows.map(without));
  }
  expect(inHandRows(cards("9C 8H AS 2D"), 2, "rank")).toEqual([cards("2D 8H"), cards("9C AS")]);
});

test.each([
  ["a click that slips", true, [9, 4, 60]],
  ["a card carried to the middle", true, [0, -90, 500], [0, -90, 900]],
  ["a short flick", true, [0, -12, 20], [4, -30, 40]],
  ["a card lifted a little, slowly", false, [0, -28, 400], [0, -30, 490]],
  ["a card put back", false, [0, -120, 300], [0, -5, 700]],
  ["a slide along the hand", false, [90, -8, 60]],
  ["a pull downwards", false, [0, 80, 60]],
])("%s: chosen is %s", (_, isChosen, ...points) => {
  const path = [[0, 0, 0], ...points].map(([x, y, time]) => ({ x, y, time }));
  expect(isChosenBy(path, -1, 90)).toBe(isChosen);
});
