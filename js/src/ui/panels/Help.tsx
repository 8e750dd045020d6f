import { IdeaList } from "../coach/Ideas";
import { FOCUS_KEY } from "../input/focusShortcut";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";

type Entry = [keys: string, use: string];

const KEYS: Entry[] = [
  ["← →", "choose a card"],
  ["Enter", "play it"],
  ["P", "pass"],
  ["H", "hint"],
  ["W", "show me"],
  ["U", "undo"],
  ["L", "last trick"],
  ["S", "scores"],
  ["M", "menu"],
  ["Z", "full screen"],
  ["Esc", "close"],
];

const TIMELINE_KEYS: Entry[] = [
  ["K", "pause, play"],
  [", .", "step back, on"],
  ["< >", "by a trick"],
  ["[ ]", "by a deal"],
  ["E", "back to now"],
];

const HOST_KEYS: Entry[] = [
  [FOCUS_KEY, "come to the table"],
  ["F", "fast-forward"],
  ["T", "timeline"],
  ["B", "other lines"],
  ["G", "leave a study"],
  ["V", "all hands"],
  ["I", "inspector"],
  ["R", "review"],
];

function Keys({ entries }: { entries: Entry[] }) {
  return (
    <ul class="keys">
      {entries.map(([keys, use]) => (
        <li>
          {keys.split(" ").map((key) => (
            <kbd>{key}</kbd>
          ))}
          {use}
        </li>
      ))}
      <li class="credit">Court cards by Adrian Kennard</li>
    </ul>
  );
}

export function Help() {
  const { rules_in_words, role, timeline } = useTable().snapshot;
  return (
    <Dialog size="page" title="How to play">
      <blockquote>
        “I come not, friends, to steal away your hearts” <cite>Julius Caesar, III.ii</cite>
      </blockquote>
      <div class="columns">
        <div>
          <h3>Rules at this table</h3>
          {rules_in_words.map(({ lead, text }) => (
            <p class="entry">
              <b>{lead}.</b> {text}
            </p>
          ))}
        </div>
        <IdeaList />
      </div>
      <h3>Keys</h3>
      <Keys
        entries={[
          ...KEYS,
          ...(timeline ? TIMELINE_KEYS : []),
          ...(role === "host" ? HOST_KEYS : []),
        ]}
      />
    </Dialog>
  );
}
