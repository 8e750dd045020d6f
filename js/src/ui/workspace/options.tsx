import { Switch } from "../common/fields";
import { useTable } from "./context";

type SwitchName = "sounds" | "coach" | "idea_first" | "guest_hints" | "guest_undo";

interface Options extends Record<SwitchName, boolean> {
  speed: number;
  adviser: string;
  names: string[];
  /** Null leaves that seat's player as it is. */
  players: (string | null)[];
}
type Chosen = Options & { rules: Record<string, unknown> };

/** The options as last chosen, changes still on their way to Python included. */
export function useOptions(): [Chosen, (options: Partial<Options>) => void] {
  const { snapshot, playback } = useTable();
  const { speed, sounds, coach, idea_first, adviser, people, seats } = snapshot;
  const options: Chosen = {
    rules: { ...(snapshot.next_rules ?? snapshot.rules) },
    names: seats.map(({ name }) => name),
    players: seats.map(({ player }) => player),
    speed,
    sounds,
    coach,
    idea_first,
    adviser,
    guest_hints: !!people?.guest_hints,
    guest_undo: !!people?.guest_undo,
  };
  for (const intent of playback.link.pending) {
    if (intent.type === "options") {
      for (const part of [options, options.rules]) Object.assign(part, intent.options);
    }
  }
  return [options, (changes) => playback.link.send({ type: "options", options: changes })];
}

export function OptionSwitch({ name, label }: { name: SwitchName; label: string }) {
  const [options, set] = useOptions();
  return <Switch label={label} value={options[name]} onChange={(on) => set({ [name]: on })} />;
}
