import { expect, test } from "vitest";
import { type FrameContents, frameFor } from "../src/ui/layout/frame";
import { CARD_RATIO, clearOfPrompt, measure } from "../src/ui/layout/geometry";
import { claimPose, faceUpPoses, handPoses, type Pose, trickPose } from "../src/ui/layout/poses";

const WIDTHS = Array.from({ length: 107 }, (_, step) => 340 + step * 10);
const PLAIN = { isFull: false, hasPane: false, hasTimeline: false, reveal: false };
const STUDY = { hasPane: true, hasTimeline: true, reveal: true };
const frame = (width: number, height: number, contents: Partial<FrameContents>) =>
  frameFor({ width, window: { width, height } }, { ...PLAIN, ...contents });
const sizes = (reveal: boolean) =>
  WIDTHS.flatMap((width) =>
    [600, 768, 1200].map((height) => {
      const { tableWidth, tableHeight } = frame(width, height, { reveal });
      return measure(tableWidth, tableHeight, reveal);
    }),
  );
const beside = [440, 492, 539].flatMap((width) =>
  [450, 525, 560].map((height) => measure(width, height, true)),
);
const thirteen = [...Array(13).keys()];

test("every card in a hand shows a strip that a finger can hit", () => {
  for (const table of [...sizes(false), ...sizes(true)]) {
    for (let count = 2; count <= 13; count++) {
      const [first, second] = handPoses(table, [count]) as [Pose, Pose];
      // On a phone no suit is split, so a lopsided hand has one long row.
      const least = table.handRows === 1 || count <= 7 ? 36 : count <= 11 ? 24 : 20;
      expect(second.x - first.x, `${count} cards at ${table.width}`).toBeGreaterThanOrEqual(least);
    }
  }
});

test("no plate lies on a face-up card, or on the trick", () => {
  for (const table of [
    ...sizes(true),
    ...beside,
    measure(848, 450, true),
    measure(274, 846, true),
  ]) {
    const cards = [1, 2, 3].flatMap((side) => [
      trickPose(table, side),
      ...faceUpPoses(
        table,
        side,
        thirteen.map(() => false),
      ),
    ]);
    const covered = cards.filter(({ x, y, width }) =>
      table.plates.some(
        (plate) =>
          Math.abs(plate.x - x) < (plate.width + width) / 2 &&
          Math.abs(plate.y - y) < (table.plateHeight + width * CARD_RATIO) / 2,
      ),
    );
    expect(covered, `at ${table.width} by ${table.height}`).toEqual([]);
  }
});

test("the trick stays clear of a prompt of five lines, and stands still for one", () => {
  for (const table of [...sizes(false), measure(848, 450, false), measure(492, 525, true)]) {
    const top = table.handTop - 125;
    const cleared = clearOfPrompt(table, top);
    const bottoms = [0, 1, 3].map((side) => trickPose(cleared, side).y);
    expect(Math.max(...bottoms) + (cleared.trickCard * CARD_RATIO) / 2).toBeLessThan(top);
    expect(clearOfPrompt(table, Infinity)).toEqual(table);
  }
});

test("no face-up card leaves the felt", () => {
  for (const table of [...sizes(true), ...beside]) {
    const poses = [
      ...handPoses(table, [13]),
      ...thirteen.map((nth) => claimPose(table, nth, 13)),
      ...[0, 1, 2, 3].map((side) => trickPose(table, side)),
      ...[1, 2, 3].flatMap((side) =>
        [0, 5, 13].flatMap((badged) =>
          faceUpPoses(
            table,
            side,
            thirteen.map((n) => n < badged),
          ),
        ),
      ),
    ];
    const overhang = poses.map(({ x, width }) => Math.abs(x - table.centre.x) + width / 2);
    expect(Math.max(...overhang), `at ${table.width}`).toBeLessThanOrEqual(table.width / 2);
  }
});

test("on a laptop the table, the timeline and the pane are all in sight at once", () => {
  const { tableWidth, tableHeight, timelineHeight, paneWidth } = frame(934, 768, STUDY);
  expect(tableWidth + paneWidth).toBe(934);
  expect(paneWidth).toBeGreaterThanOrEqual(385);
  expect(measure(tableWidth, tableHeight, true).isNarrow).toBe(false);
  expect(tableHeight + timelineHeight).toBeLessThanOrEqual(768 - 135);
});

test("the pane goes below a table that has no room beside it", () => {
  expect(frame(592, 768, STUDY)).toMatchObject({ tableWidth: 592, paneWidth: 0 });
});

test.each([
  [1024, 768],
  [1280, 720],
  [1280, 800],
  [1920, 1080],
  [3840, 2160],
  [844, 390],
  [900, 450],
])("a full screen of %i by %i is filled exactly", (width, height) => {
  for (const contents of [PLAIN, STUDY]) {
    const { scale, ...sizes } = frame(width, height, { ...contents, isFull: true });
    expect((sizes.tableWidth + sizes.paneWidth) * scale).toBeCloseTo(width);
    expect((sizes.tableHeight + sizes.timelineHeight) * scale).toBeCloseTo(height);
    expect(sizes.paneWidth > 0).toBe(contents.hasPane);
  }
});

test("a page of its own shows the whole table and timeline on any phone", () => {
  for (const width of [320, 390, 430, 768]) {
    for (const height of [480, 568, 660, 760, 1024]) {
      const full = frame(width, height, { ...STUDY, hasPane: false, isFull: true });
      expect((full.tableHeight + full.timelineHeight) * full.scale).toBeCloseTo(height);
    }
  }
});
