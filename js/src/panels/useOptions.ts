import type { Options } from "../protocol";
import { useTable } from "../table/context";

/** The options as last chosen, changes still on their way to Python included. */
export function useOptions(): [Options, (options: Partial<Options>) => void] {
  const { snapshot, director } = useTable();
  const { speed, sounds, paused, reveal, coach, people, seats } = snapshot;
  const options: Options = {
    ...(snapshot.next_rules ?? snapshot.rules),
    names: seats.map(({ name }) => name),
    players: seats.map(({ player }) => player),
    speed,
    sounds,
    paused,
    reveal,
    coach,
    guest_hints: !!people?.guest_hints,
    guest_undo: !!people?.guest_undo,
  };
  for (const intent of director.link.pending) {
    if (intent.type === "options") Object.assign(options, intent.options);
  }
  return [options, (changes) => director.link.send({ type: "options", options: changes })];
}
