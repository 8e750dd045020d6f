import { expect, test } from "vitest";
import type { Snapshot } from "../src/connection/protocol";
import { cursorAtEnd } from "../src/ui/board/cursor";
import { sceneAt } from "../src/ui/board/scene";
import OUTLINES from "../src/ui/cards/art/ranks.json";
import { cardName } from "../src/ui/cards/card";
import { inDisplayOrder } from "../src/ui/cards/order";
import { PIP_SPOTS } from "../src/ui/cards/pips";
import { ranking } from "../src/ui/panels/Standing";
import { outcomeText, trickTakenText, waitingText } from "../src/ui/playback/narration";
import { cards, deal, GAME, snapshot, trick } from "./fixtures";

test("cards are named in words and sorted with colours alternating", () => {
  expect(inDisplayOrder(cards("2H QS TD AC 9C")).map(cardName)).toEqual([
    "nine of clubs",
    "ace of clubs",
    "ten of diamonds",
    "queen of spades",
    "two of hearts",
  ]);
});

test("every rank has a well-formed outline", () => {
  expect(Object.keys(OUTLINES).join("")).toBe("23456789TJQKA");
  for (const outline of Object.values(OUTLINES)) expect(outline).toMatch(/^M[MLQZ\d -]+$/);
});

test("a number card has as many pips as its rank", () => {
  expect([..."23456789T"].map((rank) => PIP_SPOTS[rank].length)).toEqual([
    2, 3, 4, 5, 6, 7, 8, 9, 10,
  ]);
});

test("equal scores share a place and a shared win names everyone", () => {
  const tied = snapshot({ winners: [0, 2] }, "", [20, 106, 20, 45]);
  expect(ranking(tied).map(({ place }) => place)).toEqual([1, 1, 3, 4]);
  expect(outcomeText(tied)).toBe("You and North share the win");
});

test("a resigner comes last even when leading", () => {
  const resigned = snapshot({ winners: [3], resigned: 0 }, "", [0, 13, 9, 4]);
  expect(ranking(resigned).map(({ seat }) => seat)).toEqual([3, 2, 1, 0]);
  expect(outcomeText(resigned)).toBe("East wins the match");
});

test("whoever moves to the winner's seat after the end has not won", () => {
  const finish = { names: ["Winner", "You", "North", "East"], seat: null };
  expect(outcomeText(snapshot({ winners: [0], finish }))).toBe("Winner wins the match");
});

test("only people are waited for, by name", () => {
  const waiting = (changes: Partial<Snapshot>) => {
    const seen = snapshot({ your_turn: false, ...changes });
    for (const seat of [1, 3]) seen.seats[seat].player = "guest";
    return waitingText(sceneAt(seen, cursorAtEnd(seen)));
  };
  expect(waiting({ phase: "passing", waiting: [1, 2, 3] })).toBe(
    "Waiting for West and East to pass",
  );
  expect(waiting({ waiting: [3] })).toBe("Waiting for East to lead");
  expect(waiting({ waiting: [2] })).toBe("");
});

test("the jack is marked once its trick is collected, and only where it counts", () => {
  const marked = (counts: boolean, taken: number) => {
    const seen = snapshot({
      deal: deal([trick(0, "2D JD 3D 4D", 1)]),
      game: counts ? { ...GAME, marked: { JD: "the jack" } } : GAME,
    });
    return sceneAt(seen, { ...cursorAtEnd(seen), taken }).seats.findIndex(({ marks }) =>
      marks.includes("JD"),
    );
  };
  expect([marked(true, 1), marked(true, 0), marked(false, 1)]).toEqual([1, -1, -1]);
});

test("a trick is told by the big cards that Python names, and by no others", () => {
  const marked = { AD: "the ace of diamonds", KS: "the king of spades", AS: "the ace of spades" };
  const game = { ...GAME, marked, big_cards: Object.keys(marked) };
  const told = (text: string) => {
    const seen = snapshot({ game, deal: deal([trick(0, text, 1, 9)]) });
    return trickTakenText(sceneAt(seen, { deal: 1, plays: 4, taken: 0, beat: "won" }));
  };
  expect(told("2S QS 3S 4S")).toBe("West takes the trick: 9 points");
  expect(told("2S AS KS AD")).toBe(
    "West takes the ace of diamonds, the king and the ace of spades: 9 points",
  );
});
