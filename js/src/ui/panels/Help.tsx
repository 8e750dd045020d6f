import { IdeaList } from "../coach/Ideas";
import { FOCUS_KEY } from "../input/focusShortcut";
import { useTable } from "../workspace/context";
import { TabbedDialog } from "../workspace/Dialog";

type Entry = [keys: string, use: string];

const KEYS: Entry[] = [
  ["← →", "Choose a card"],
  ["Enter", "Play it"],
  ["P", "Pass"],
  ["H", "Hint"],
  ["W", "Show me"],
  ["U", "Undo"],
  ["C", "Claim"],
  ["F", "Fast-forward"],
  ["Esc", "Close a panel"],
];

const VIEW_KEYS: Entry[] = [
  ["O", "Cards still out"],
  ["L", "Last trick"],
  ["S", "Scores"],
  ["M", "Menu"],
  ["Z", "Full screen"],
];

const HOST_KEYS: Entry[] = [
  ["V", "All hands"],
  ["I", "Inspector"],
  ["R", "Review"],
  ["Q", "Ask the room"],
  [FOCUS_KEY, "Come to the table"],
];

const TIMELINE_KEYS: Entry[] = [
  ["K", "Pause, play"],
  [", .", "Step back, on"],
  ["< >", "By a trick"],
  ["[ ]", "By a deal"],
  ["E", "Back to now"],
  ["J", "Next note"],
];

const STUDY_KEYS: Entry[] = [
  ["T", "Show, hide"],
  ["D", "Think"],
  ["A", "Add a note"],
];

const LINE_KEYS: Entry[] = [
  ["B", "Other lines"],
  ["G", "Leave a study"],
];

function Keys({ title, entries }: { title: string; entries: Entry[] }) {
  return (
    <div>
      <h3>{title}</h3>
      <ul class="keys">
        {entries.map(([keys, use]) => (
          <li>
            <span>
              {keys.split(" ").map((key) => (
                <kbd>{key}</kbd>
              ))}
            </span>
            {use}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Rules() {
  const { game, rules_in_words } = useTable().snapshot;
  return (
    <>
      <blockquote>
        “I come not, friends, to steal away your hearts” <cite>Julius Caesar, III.ii</cite>
      </blockquote>
      <div class="columns">
        <div>
          <h3>Rules at this table{game.title && `: ${game.title}`}</h3>
          {rules_in_words.map(({ lead, text }) => (
            <p class="entry">
              <b>{lead}.</b> {text}
            </p>
          ))}
        </div>
        <IdeaList />
      </div>
    </>
  );
}

function Controls() {
  const { role, timeline } = useTable().snapshot;
  const isHost = role === "host";
  return (
    <>
      <div class="columns key-columns">
        <Keys title="Playing" entries={KEYS} />
        <Keys title="Looking" entries={[...VIEW_KEYS, ...(isHost ? HOST_KEYS : [])]} />
        {timeline && (
          <Keys
            title="Timeline"
            entries={[
              ...TIMELINE_KEYS,
              ...(isHost ? STUDY_KEYS : []),
              ...(isHost || timeline.branches.length > 0 ? LINE_KEYS : []),
            ]}
          />
        )}
      </div>
      <p class="entry">
        <b>Claim</b> is offered when you are on lead and none of your cards can be beaten. You take
        the remaining tricks at once, with their points.
      </p>
      {isHost && (
        <p class="entry">
          <b>Think</b> shows how the next computer decides, before it plays. Step then makes that
          move. While the inspector is open, Page Down does each in turn.
        </p>
      )}
      <p class="aside">Court cards by Adrian Kennard</p>
    </>
  );
}

export function Help() {
  return <TabbedDialog size="page" title="How to play" pages={{ Rules, Controls }} />;
}
