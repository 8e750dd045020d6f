import { useTable } from "./context";

interface Options {
  names: string[];
  /** Null leaves that seat's player as it is. */
  players: (string | null)[];
  speed: number;
  sounds: boolean;
  coach: boolean;
  idea_first: boolean;
  guest_hints: boolean;
  guest_undo: boolean;
}
type Chosen = Options & { rules: Record<string, unknown> };

/** The options as last chosen, changes still on their way to Python included. */
export function useOptions(): [Chosen, (options: Partial<Options>) => void] {
  const { snapshot, director } = useTable();
  const { speed, sounds, coach, idea_first, people, seats } = snapshot;
  const options: Chosen = {
    rules: { ...(snapshot.next_rules ?? snapshot.rules) },
    names: seats.map(({ name }) => name),
    players: seats.map(({ player }) => player),
    speed,
    sounds,
    coach,
    idea_first,
    guest_hints: !!people?.guest_hints,
    guest_undo: !!people?.guest_undo,
  };
  for (const intent of director.link.pending) {
    if (intent.type === "options") {
      for (const part of [options, options.rules]) Object.assign(part, intent.options);
    }
  }
  return [options, (changes) => director.link.send({ type: "options", options: changes })];
}
