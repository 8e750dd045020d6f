import type { Snapshot } from "../../connection/protocol";
import { Switch } from "../common/fields";
import { useTable } from "./context";

type SwitchName =
  "autoplay" | "four_colours" | "sounds" | "coach" | "idea_first" | "guest_hints" | "guest_undo";

interface Options extends Record<SwitchName, boolean> {
  speed: number;
  hand_order: Snapshot["hand_order"];
  adviser: string;
  names: string[];
  /** Null leaves that seat's player as it is. */
  players: (string | null)[];
}
type Chosen = Options & {
  rules: Record<string, unknown>;
  /** The named game, if the values are one's. */
  game: string | null;
};

/** The options as last chosen, changes still on their way to Python included. */
export function useOptions(): [Chosen, (options: Partial<Options>) => void] {
  const { snapshot, playback } = useTable();
  const { speed, sounds, coach, idea_first, adviser, people, seats } = snapshot;
  const options: Chosen = {
    rules: { ...(snapshot.next_rules ?? snapshot.rules) },
    game: snapshot.game_options?.chosen ?? null,
    names: seats.map(({ name }) => name),
    players: seats.map(({ player }) => player),
    speed,
    autoplay: snapshot.autoplay,
    four_colours: snapshot.four_colours,
    hand_order: snapshot.hand_order,
    sounds,
    coach,
    idea_first,
    adviser,
    guest_hints: !!people?.guest_hints,
    guest_undo: !!people?.guest_undo,
  };
  for (const intent of playback.link.pending) {
    if (intent.type === "options") {
      const { rules: game = options.game, ...changes } = intent.options;
      for (const part of [options, options.rules]) Object.assign(part, changes, { game });
    }
  }
  return [options, (changes) => playback.link.send({ type: "options", options: changes })];
}

/** A switch for one option, with a line under its label that says what it does. */
export function OptionSwitch({
  name,
  ...words
}: {
  name: SwitchName;
  label: string;
  note?: string;
}) {
  const [options, set] = useOptions();
  return <Switch {...words} value={options[name]} onChange={(on) => set({ [name]: on })} />;
}
