import { expect, test } from "vitest";
import OUTLINES from "../src/cards/art/ranks.json";
import { cardName, inDisplayOrder } from "../src/cards/card";
import { PIP_SPOTS } from "../src/cards/pips";
import { rulesInForce } from "../src/panels/Help";
import { ranking } from "../src/panels/Standing";
import { present } from "../src/playback/cursor";
import { outcome, waitingFor } from "../src/playback/narration";
import { sceneAt } from "../src/playback/scene";
import type { Snapshot } from "../src/protocol";
import { cards, snapshot } from "./fixtures";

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
  expect(outcome(tied)).toBe("You and North share the win");
});

test("a resigner comes last even when leading", () => {
  const resigned = snapshot({ winners: [3], resigned: 0 }, "", [0, 13, 9, 4]);
  expect(ranking(resigned).map(({ seat }) => seat)).toEqual([3, 2, 1, 0]);
  expect(outcome(resigned)).toBe("East wins the match");
});

test("every option changes the rules in Help", () => {
  const usual = {
    target: 100,
    moon: "add",
    passing: true,
    jack_of_diamonds: false,
    queen_breaks_hearts: false,
    points_on_first_trick: false,
  } as const;
  for (const [option, value] of Object.entries(usual)) {
    const other = { 100: 50, add: "subtract" }[value] ?? !value;
    expect(rulesInForce({ ...usual, [option]: other }), option).not.toEqual(rulesInForce(usual));
  }
});

test("only people are waited for, by name", () => {
  const waiting = (changes: Partial<Snapshot>) => {
    const seen = snapshot({ your_turn: false, ...changes });
    for (const seat of [1, 3]) seen.seats[seat].player = "guest";
    return waitingFor(sceneAt(seen, present(seen)));
  };
  expect(waiting({ phase: "passing", waiting: [1, 2, 3] })).toBe(
    "Waiting for West and East to pass",
  );
  expect(waiting({ waiting: [3] })).toBe("Waiting for East to lead");
  expect(waiting({ waiting: [2] })).toBe("");
});
