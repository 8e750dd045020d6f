import { beforeEach, expect, test, vi } from "vitest";
import type { SheetRow } from "../src/connection/protocol";
import { BEATS } from "../src/ui/board/cursor";
import { FORCED_CARD_MS, Playback } from "../src/ui/playback/playback";
import { cards, deal, Kernel, snapshot, trick } from "./fixtures";

beforeEach(() => void vi.useFakeTimers().clearAllTimers());

function seat(first = snapshot()) {
  const kernel = new Kernel(first);
  const playback = new Playback(kernel);
  const beats: string[] = [];
  playback.onScene = (scene, isNew) => isNew && beats.push(scene.beat);
  const onFelt = () => playback.scene.trick.map(({ card }) => card);
  return { kernel, playback, beats, onFelt };
}

const computersTurn = { your_turn: false, computer_to_move: true, waiting: [1 as const] };
const afterLead = snapshot(
  { revision: 2, deal: deal([trick(0, "2C")]), ...computersTurn },
  "9D QS",
);

function nextDeal(moon: SheetRow["moon"] = null) {
  const points = [0, 13, 0, 0];
  return snapshot(
    {
      revision: 5,
      phase: "passing",
      deal: deal([], 2),
      previous_deal: deal([trick(0, "2C AC QS 3C", 1, 13)]),
      sheet: [
        { number: 1, points, scores: points, moon, marks: [[], ["QS"], [], []], trickless: [] },
      ],
    },
    "4H 5H 6H",
    points,
  );
}

test("a clicked card is on the felt before Python answers", () => {
  const { playback, onFelt } = seat();
  playback.act({ type: "play", card: "2C" });
  expect(onFelt()).toEqual(["2C"]);
  expect(playback.scene.seats[0].hand).toEqual(cards("9D QS"));
  expect(playback.scene.yourTurn).toBe(false);
});

test("a card that Python does not take comes back", () => {
  const { kernel, playback, onFelt } = seat();
  playback.act({ type: "play", card: "2C" });
  kernel.answer();
  expect(onFelt()).toEqual([]);
  expect(playback.scene.seats[0].hand).toEqual(cards("2C 9D QS"));
  expect(playback.scene.yourTurn).toBe(true);
});

test("a receipt that overtakes its snapshot does not bring the card back", () => {
  const { kernel, playback, onFelt, beats } = seat();
  playback.act({ type: "play", card: "2C" });
  kernel.answer(2);
  expect(onFelt()).toEqual(["2C"]);
  kernel.show(afterLead);
  expect(beats).toEqual(["play"]);
  expect(playback.link.pending).toEqual([]);
});

test("another view's receipt settles nothing", () => {
  const { kernel, playback, onFelt } = seat();
  playback.act({ type: "play", card: "2C" });
  kernel.answer(1, "other-1");
  expect(onFelt()).toEqual(["2C"]);
});

test("one computer move is asked for, once the last card has landed", () => {
  const { kernel } = seat();
  kernel.show(afterLead);
  expect(kernel.sent).toEqual([]);
  vi.advanceTimersByTime(BEATS.play);
  kernel.answer();
  vi.runAllTimers();
  expect(kernel.sent).toMatchObject([{ type: "advance", revision: 2 }]);
});

test("a request for a computer's move that was lost on the way is made again", () => {
  const { kernel, playback } = seat(afterLead);
  playback.setCovered(false);
  vi.advanceTimersToNextTimer();
  kernel.answer();
  expect(kernel.sent.map(({ type }) => type)).toEqual(["advance", "ping", "advance"]);
});

test("no computer move is asked for while paused or behind a panel", () => {
  const { kernel, playback } = seat({ ...afterLead, paused: true });
  playback.setCovered(false);
  playback.setCovered(true);
  kernel.show(afterLead);
  expect(kernel.sent).toEqual([]);
  playback.setCovered(false);
  expect(kernel.sent).toHaveLength(1);
});

test("plays that arrive together are shown one by one, up to the score sheet", () => {
  const { kernel, playback, beats } = seat();
  kernel.show(nextDeal());
  vi.advanceTimersByTime(4 * BEATS.play);
  expect(playback.scene.seats[1]).toMatchObject({ points: 0, score: 0 });
  expect(playback.scene.seats[0].hand).toEqual([]);
  vi.runAllTimers();
  expect(beats).toEqual(cards("play play play play won big sweep lead sheet"));
  expect(playback.scene.seats[1]).toMatchObject({ points: 13, score: 13, marks: ["QS"] });
  playback.leaveSheet();
  expect(playback.scene.seats[0].hand).toEqual(cards("4H 5H 6H"));
  expect(playback.scene.yourTurn).toBe(true);
});

test("a moon has its moment before the sheet", () => {
  const { kernel, beats } = seat();
  kernel.show(nextDeal(1));
  vi.runAllTimers();
  expect(beats.slice(-2)).toEqual(["moon", "sheet"]);
});

test("a finished trick rests for its whole beat, divided by the speed", () => {
  const { kernel, onFelt, playback } = seat();
  kernel.show(snapshot({ speed: 2, deal: deal([trick(0, "2C 3C 4C 5C", 3)]) }));
  vi.advanceTimersByTime((4 * BEATS.play + BEATS.won) / 2 - 1);
  expect(onFelt()).toHaveLength(4);
  expect(playback.scene.beat).toBe("won");
  vi.advanceTimersByTime(1);
  expect(playback.scene.beat).toBe("sweep");
});

test("a jump in mid-animation is drawn at once", () => {
  const { kernel, playback, onFelt } = seat();
  kernel.show(nextDeal());
  kernel.show(snapshot({ line: 2, revision: 9 }));
  vi.runAllTimers();
  expect(onFelt()).toEqual([]);
  expect(playback.scene.yourTurn).toBe(true);
});

test("an undo pressed while a computer thinks is sent for the position after its move", () => {
  const { kernel, playback } = seat(afterLead);
  playback.setCovered(false);
  playback.act({ type: "undo" });
  kernel.show({ ...afterLead, revision: 3, deal: deal([trick(0, "2C 3C")]) });
  kernel.answer();
  expect(kernel.sent).toMatchObject([{ type: "advance" }, { type: "undo", revision: 3 }]);
});

test("a resignation ends the animation, and the table then stays still", () => {
  const { kernel, beats } = seat();
  kernel.show({ ...nextDeal(), phase: "over", resigned: 0, your_turn: false });
  vi.runAllTimers();
  expect(beats).toEqual(["final"]);
});

test("a quiet kernel is silent until it answers, and gone once sending fails", () => {
  const { kernel, playback, onFelt } = seat();
  playback.act({ type: "hint" });
  vi.advanceTimersByTime(3000);
  expect(playback.link.health).toBe("silent");
  kernel.answer();
  expect(playback.link.health).toBe("well");

  playback.act({ type: "play", card: "2C" });
  kernel.isDead = true;
  vi.runAllTimers();
  expect(playback.link.health).toBe("gone");
  expect(onFelt()).toEqual([]);
});

test("a closed view leaves no timer or listener", () => {
  const { kernel, playback } = seat();
  playback.act({ type: "play", card: "2C" });
  playback.close();
  expect(vi.getTimerCount()).toBe(0);
  expect(kernel.listeners.size).toBe(0);
});

/** South wins a trick with its last card, and Python shows that before the coach has judged it. */
function winsWhileJudged() {
  const table = seat(snapshot({ deal: deal([trick(1, "3C 4C 5C")]), legal: ["AC"] }, "AC 9D QS"));
  const won = snapshot(
    { revision: 2, deal: deal([trick(1, "3C 4C 5C AC", 0)]), legal: ["9D", "QS"] },
    "9D QS",
  );
  table.playback.act({ type: "play", card: "AC" });
  table.kernel.show(won);
  return { ...table, won };
}

test("a lead made while the last card is being judged moves at once, and is sent afterwards", () => {
  const { kernel, playback, onFelt } = winsWhileJudged();
  vi.advanceTimersByTime(2200);
  playback.act({ type: "play", card: "9D" });
  playback.act({ type: "play", card: "QS" });
  expect(onFelt()).toEqual(["9D"]);
  expect(kernel.sent).toHaveLength(1);
  kernel.answer();
  expect(kernel.sent.slice(1)).toMatchObject([{ type: "play", card: "9D", revision: 2 }]);
  expect(onFelt()).toEqual(["9D"]);
});

test("such a lead goes back to the hand if the coach has a remark", () => {
  const { kernel, playback, won } = winsWhileJudged();
  vi.advanceTimersByTime(2200);
  playback.act({ type: "play", card: "9D" });
  kernel.show({ ...won, mistake: { played: ["AC"] } });
  kernel.answer();
  expect(kernel.sent).toHaveLength(1);
  expect(playback.scene.seats[0].hand).toEqual(cards("9D QS"));
});

test("a lead made while your own trick rests on the felt sweeps it up quickly", () => {
  const { kernel, playback, onFelt } = winsWhileJudged();
  kernel.answer();
  vi.advanceTimersByTime(BEATS.play);
  expect(playback.scene.beat).toBe("won");
  playback.act({ type: "play", card: "9D" });
  vi.advanceTimersByTime(150);
  expect(onFelt()).toEqual(["9D"]);
});

const forced = { autoplay: true, forced_card: "2C" };

test("a forced card is played once it has been seen, and only once if Python refuses it", () => {
  const { kernel } = seat();
  kernel.show(snapshot(forced));
  vi.advanceTimersByTime(FORCED_CARD_MS - 1);
  expect(kernel.sent).toEqual([]);
  vi.advanceTimersByTime(1);
  kernel.answer();
  vi.runAllTimers();
  expect(kernel.sent).toMatchObject([{ type: "play", card: "2C", revision: 1 }]);
});

test("a forced card waits for a panel to close, and then has its whole beat", () => {
  const { kernel, playback } = seat();
  kernel.show(snapshot(forced));
  playback.setCovered(true);
  vi.runAllTimers();
  playback.setCovered(false);
  expect(kernel.sent).toEqual([]);
  vi.advanceTimersByTime(FORCED_CARD_MS);
  expect(kernel.sent).toHaveLength(1);
});

test.each([
  { paused: true },
  { mistake: { played: ["3C"] } },
  { timeline: { cursor: 1, length: 2, deals: [], branches: [], notes: [], longest_note: 0 } },
  { forced_card: null },
  { autoplay: false },
])("a forced card is not played once the table has %o", (change) => {
  const { kernel } = seat();
  kernel.show(snapshot(forced));
  kernel.show(snapshot({ ...forced, ...change }));
  vi.runAllTimers();
  expect(kernel.sent).toEqual([]);
});

test("a claimer's cards are laid down, and then all are swept up once", () => {
  const { kernel, playback, beats, onFelt } = seat();
  const tricks = [trick(0, "AC 2C 2H 3C", 0, 1), trick(0, "KC 4C QS 5C", 0, 13)];
  kernel.show({ ...nextDeal(), previous_deal: { ...deal(tricks), claimed: 2 } });
  expect(onFelt()).toEqual(["AC", "KC"]);
  expect(playback.scene.seats[2].cards).toBe(2);
  expect(playback.scene).toMatchObject({ claimed: 2, won: { winner: 0, points: 14 } });
  vi.advanceTimersByTime(BEATS.claim);
  expect(onFelt()).toHaveLength(8);
  vi.advanceTimersByTime(BEATS.sweep + BEATS.lead);
  expect(beats).toEqual(cards("claim sweep lead sheet"));
  expect(playback.scene.seats[0].pile).toEqual({ tricks: 2, cards: ["QS", "2H"], points: 14 });
});

test("the winning mark follows the cards as they are shown", () => {
  const { kernel, playback } = seat();
  kernel.show(snapshot({ deal: deal([{ ...trick(1, "5C 3C 9C"), winning: [1, 1, 3] }]) }));
  vi.advanceTimersByTime(BEATS.play);
  expect(playback.scene.ahead).toBe(1);
  vi.advanceTimersByTime(BEATS.play);
  expect(playback.scene.ahead).toBe(3);
});
