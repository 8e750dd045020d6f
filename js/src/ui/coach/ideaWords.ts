import LESSONS from "../../../../src/hearts_widget/players/ideas/lessons.json";
import type { IdeaWords, Snapshot } from "../../connection/protocol";
import { capitalise } from "../common/words";

/** The names of the ideas that have a use in the game being played. */
export function ideasOf(snapshot: Snapshot): string[] {
  return Object.keys(LESSONS).filter((idea) => snapshot.ideas[idea] !== null);
}

/** An idea's heading and lesson. A snapshot has only those that this game words differently. */
export function wordsOf(snapshot: Snapshot, idea: string): IdeaWords {
  const lesson = LESSONS[idea as keyof typeof LESSONS];
  return snapshot.ideas[idea] ?? { heading: capitalise(idea), lesson };
}
