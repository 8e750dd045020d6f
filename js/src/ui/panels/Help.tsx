import { IdeaList } from "../coach/Ideas";
import { FOCUS_KEY } from "../input/focusShortcut";
import { useTable } from "../workspace/context";
import { TabbedDialog } from "../workspace/Dialog";

type Entry = [keys: string, use: string, isOffered?: boolean];

function Keys({ title, entries }: { title: string; entries: Entry[] }) {
  const offered = entries.filter(([, , isOffered = true]) => isOffered);
  if (offered.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <ul class="keys">
        {offered.map(([keys, use]) => (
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
  const { snapshot, playback } = useTable();
  const { role, timeline, people } = snapshot;
  const { page } = playback.link;
  const isHost = role === "host";
  const isGuest = role === "guest";
  const plays = isHost || isGuest;
  const hasLines = isHost || !!timeline?.branches.length;
  return (
    <>
      <div class="columns key-columns">
        <Keys
          title="Playing"
          entries={[
            ["← →", "Choose a card", plays],
            ["Enter", "Play it", plays],
            ["P", "Pass", plays],
            ["H", "Hint", isHost || (isGuest && !!people?.guest_hints)],
            ["W", "Show me", isHost],
            ["U", "Undo", isHost || (isGuest && !!people?.guest_undo)],
            ["C", "Claim", plays],
            ["F", "Fast-forward", isHost],
            ["X", "Back to your match", isHost],
            [FOCUS_KEY, "Come to the table", isHost],
          ]}
        />
        <Keys
          title="Looking"
          entries={[
            ["O", "Cards still out"],
            ["L", "Last trick"],
            ["S", "Scores"],
            ["M", "Menu"],
            ["Z", "Full screen"],
            ["I", "Inspector", isHost || page === "inspected replay"],
            ["R", "Review", isHost],
            ["A", "Add a note", isHost],
            ["Q", "Ask the room", isHost && !page],
            ["Esc", "Close a panel"],
          ]}
        />
        {timeline && (
          <Keys
            title="Timeline"
            entries={[
              ["T", "Open, close", isHost],
              ["V", "All hands, while open", isHost],
              ["K", "Pause, play"],
              [", .", "Step back, on"],
              ["< >", "By a trick"],
              ["[ ]", "By a deal"],
              ["E", "Back to now"],
              ["J", "Next note"],
              ["D", "Think", isHost],
              ["B", "Other lines", hasLines],
              ["G", "Leave a study", hasLines],
            ]}
          />
        )}
      </div>
      {plays && (
        <p class="entry">
          <b>Claim</b> is offered when you are on lead and none of your cards can be beaten. You
          take the remaining tricks at once, with their points.
        </p>
      )}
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
