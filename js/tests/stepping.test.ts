import { beforeEach, expect, test, vi } from "vitest";
import type { Snapshot, TimelineDeal } from "../src/connection/protocol";
import { BEATS } from "../src/ui/board/cursor";
import { Playback } from "../src/ui/playback/playback";
import { dealSpan, nextEdge, placeAt, shareAt, trickSpans } from "../src/ui/playback/timeline";
import { deal, Kernel, snapshot, trick } from "./fixtures";

beforeEach(() => void vi.useFakeTimers().clearAllTimers());

const PLAYS = ["2C", "3C", "AC", "5C", "9D", "2D"];
const dealFrom = (number: number, start: number, tricks_from: number): TimelineDeal => ({
  number,
  start,
  tricks_from,
  big_cards: [],
});

/** Four computers, looking at one point of a line of `length` cards. */
function at(cursor: number, changes: Partial<Snapshot> = {}, length = PLAYS.length): Snapshot {
  const [first, second] = [PLAYS.slice(0, Math.min(cursor, 4)), PLAYS.slice(4, cursor)];
  const tricks = [trick(0, first.join(" "), cursor >= 4 ? 2 : null), trick(2, second.join(" "))];
  return snapshot({
    revision: ++at.revision,
    line: at.revision,
    seated: false,
    your_turn: false,
    paused: true,
    can_step: true,
    deal: deal(tricks.filter(({ cards }) => cards.length > 0)),
    timeline: {
      cursor,
      length,
      deals: [dealFrom(1, 0, 0)],
      branches: [],
      notes: [],
      longest_note: 0,
    },
    ...changes,
  });
}
at.revision = 0;

function seat(first: Snapshot) {
  const kernel = new Kernel(first);
  const playback = new Playback(kernel);
  function reply(next: Snapshot) {
    const id = kernel.sent.at(-1)?.id;
    kernel.show(next);
    kernel.answer(next.revision, id);
  }
  const onFelt = () => playback.scene.trick.map(({ card }) => card);
  return { kernel, playback, stepper: playback.stepper, reply, onFelt };
}

test("a scrub sends one look at a time, and only the latest", () => {
  const { kernel, stepper, reply } = seat(at(6));
  for (const place of [5, 4, 3, 1]) stepper.scrub(place);
  expect(stepper.place).toBe(1);
  reply(at(5));
  reply(at(1));
  expect(kernel.sent).toMatchObject([{ cursor: 5 }, { cursor: 1 }]);
  expect(stepper.isMoving).toBe(true);
  vi.runAllTimers();
  expect(stepper.isMoving).toBe(false);
});

test("quick steps back all count, even before Python answers", () => {
  const { kernel, stepper, reply } = seat(at(6));
  for (let presses = 0; presses < 3; presses++) stepper.look(stepper.place - 1);
  reply(at(5));
  expect(kernel.sent.at(-1)).toMatchObject({ type: "look", cursor: 3 });
});

test("a stepped trick stays on the felt, and the next card is shown without a sweep", () => {
  const { playback, reply, onFelt } = seat(at(3));
  playback.step();
  reply(at(4));
  vi.runAllTimers();
  expect(onFelt()).toEqual(PLAYS.slice(0, 4));
  expect(playback.scene.won?.winner).toBe(2);
  playback.step();
  reply(at(5));
  expect(onFelt()).toEqual(["9D"]);
});

test("going back to a lead of yours clears the felt, unless by a single step", () => {
  const mine = { seated: true, your_turn: true, paused: false };
  for (const [from, cards] of [
    [6, 0],
    [5, 4],
  ]) {
    const { stepper, reply, onFelt } = seat(at(from, mine));
    stepper.look(4);
    reply(at(4, mine));
    vi.runAllTimers();
    expect(onFelt()).toHaveLength(cards);
  }
});

test("the coach brings back a trick that was swept up", () => {
  const first = at(4, { paused: false, seated: true }, 4);
  const { kernel, onFelt } = seat(first);
  expect(onFelt()).toEqual([]);
  kernel.show({ ...first, mistake: { move: 3 } as Snapshot["mistake"] });
  vi.runAllTimers();
  expect(onFelt()).toEqual(PLAYS.slice(0, 4));
});

test("a step follows the line, and asks a computer only at its end", () => {
  const { kernel, playback, reply } = seat(at(5));
  playback.step();
  reply(at(6));
  playback.step();
  expect(kernel.sent).toMatchObject([{ type: "look", cursor: null }, { type: "step" }]);
});

test("unpausing sweeps up the trick that was left on the felt", () => {
  const first = at(4, {}, 4);
  const { kernel, onFelt } = seat(first);
  kernel.show({ ...first, paused: false, computer_to_move: true });
  vi.advanceTimersByTime(BEATS.sweep + BEATS.lead);
  expect(onFelt()).toEqual([]);
  expect(kernel.sent).toMatchObject([{ type: "advance" }]);
});

test("playing from the past shows the recorded moves, and then unpauses", () => {
  const { kernel, stepper, reply } = seat(at(4));
  stepper.run(true);
  for (const cursor of [5, 6]) {
    vi.advanceTimersByTime(1000);
    reply(at(cursor));
  }
  vi.advanceTimersByTime(1000);
  expect(kernel.sent).toMatchObject([
    { type: "look", cursor: 5 },
    { type: "look", cursor: null },
    { type: "options", options: { paused: false } },
  ]);
  // Pause must not turn back into Play while Python has yet to answer.
  expect(stepper.isRunning).toBe(true);
});

test("looking back pauses computers who play alone, but not a person's table", () => {
  for (const seated of [false, true]) {
    const { kernel, stepper } = seat(at(6, { paused: false, seated }));
    stepper.look(2);
    stepper.look(1);
    expect(kernel.sent.map(({ type }) => type)).toEqual(seated ? ["look"] : ["options", "look"]);
  }
});

test("a question gets its answer or its error, and fails when the kernel is gone", async () => {
  const { kernel, playback } = seat(at(0));
  const ask = () => playback.link.ask({ type: "inspect" });
  const tell = (reply: object) =>
    kernel.listeners.get("msg:custom")?.({ type: "receipt", id: kernel.sent.at(-1)?.id, ...reply });
  const answered = ask();
  tell({ answer: { html: "" } });
  await expect(answered).resolves.toEqual({ html: "" });
  const refused = ask();
  tell({ error: "Not yet." });
  await expect(refused).rejects.toThrow("Not yet.");
  kernel.isDead = true;
  await expect(ask()).rejects.toThrow("did not answer");
});

test("a deal's strip has a pass only if the deal has, and no tricks from before a position", () => {
  const numbers = (each: TimelineDeal) => trickSpans(each).map(({ number }) => number);
  expect(numbers(dealFrom(1, 0, 4))).toEqual([...Array(14).keys()]);
  expect(numbers(dealFrom(4, 168, 168))[0]).toBe(1);
  expect(trickSpans(dealFrom(1, 0, -42))).toEqual([
    { from: 0, to: 2, number: 11 },
    { from: 2, to: 6, number: 12 },
    { from: 6, to: 10, number: 13 },
  ]);
});

test("every move has its own point on a strip, and keys lead to the edges", () => {
  const deals = [dealFrom(1, 0, -42), dealFrom(2, 10, 14), dealFrom(3, 66, 66)];
  const spans = deals.map(dealSpan);
  for (let place = 0; place <= 118; place++) {
    expect(placeAt(spans, shareAt(spans, place))).toBe(place);
  }
  const timeline = { cursor: 0, length: 71, deals, branches: [], notes: [], longest_note: 0 };
  expect(nextEdge(timeline, 20, "deal", -1)).toBe(10);
  expect(nextEdge(timeline, 10, "deal", -1)).toBe(0);
  expect(nextEdge(timeline, 10, "trick", 1)).toBe(14);
  expect(nextEdge(timeline, 70, "trick", 1)).toBe(71);
});

test("a position's plates count what was taken before it", () => {
  const before = { points: [0, 15, 0, 1], taken: [[], ["QS", "2H", "3H"], [], ["4H"]] };
  const { playback } = seat(snapshot({ deal: { ...deal([]), first_trick: 9, before } }));
  expect(playback.scene.trickNumber).toBe(9);
  expect(playback.scene.seats[1]).toMatchObject({ points: 15, marks: ["QS"] });
  expect(playback.scene.seats[3].pile).toEqual({ tricks: 0, cards: ["4H"], points: 1 });
});

test("Think on a leader clears the last trick from the felt", () => {
  const won = { paused: true, your_turn: false, deal: deal([trick(0, "2C AC 3C 4C", 1)]) };
  const { kernel, playback } = seat(snapshot(won));
  expect(playback.scene.trick).toHaveLength(4);
  kernel.show(snapshot({ ...won, focus: { kind: "thinking", move: 4, open: true, seat: 1 } }));
  expect(playback.scene.trick).toEqual([]);
});
