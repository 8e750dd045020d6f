import type { Rules } from "../protocol";
import { useTable } from "../table/context";
import { Dialog } from "./Dialog";

type Entry = [lead: string, text: string];

export function rulesInForce(rules: Rules): Entry[] {
  const jack = rules.jack_of_diamonds ? " The jack of diamonds takes 10 off." : "";
  const breaker = rules.queen_breaks_hearts ? "a heart or the queen of spades" : "a heart";
  return [
    ["Aim", `Stay low. When a deal ends with anyone on ${rules.target} or more, the lowest wins.`],
    ["Points", `You get 1 for every heart in your tricks, and 13 for the queen of spades.${jack}`],
    [
      "Passing",
      rules.passing
        ? "Give away three cards before play: left, then right, then across. Every fourth deal has no pass."
        : "There is no passing: play the hand you are dealt.",
    ],
    [
      "Tricks",
      "The two of clubs opens. Play the suit that was led if you have it. Its highest card, ace on top, takes the trick and leads the next.",
    ],
    [
      "First trick",
      rules.points_on_first_trick
        ? "With no clubs you may throw anything, points included."
        : "Hearts and the queen of spades must wait, unless you have nothing else.",
    ],
    ["Hearts", `Lead one only after ${breaker} has been played, or when you hold no other suit.`],
    [
      "The moon",
      rules.moon === "add"
        ? "Collect every heart and the queen: you get 0, and everyone else gets 26."
        : "Collect every heart and the queen: 26 comes off your score, and the others get 0.",
    ],
  ];
}

function tips(rules: Rules): Entry[] {
  const jack: Entry = ["Save the jack", "He is worth taking a couple of hearts for."];
  return [
    ["Guard the queen", "She needs three small spades beside her. With fewer, pass her on."],
    ["Fear big spades", "The ace and king catch the queen. Pass them unless she is yours."],
    ["Empty a suit", "Each time it is led, you can throw away your worst card."],
    ["Lose high", "When you can stay under the winning card, spend the biggest that does."],
    ["Smoke her out", "Small spade leads wear down whoever is hiding the queen."],
    [
      "Keep counting",
      "With the ace and king gone, the queen tops the spades and wins any spade trick.",
    ],
    [
      "Spoil a moon",
      "If one player has all the points, win one heart yourself while you still can.",
    ],
    ...(rules.jack_of_diamonds ? [jack] : []),
  ];
}

const KEYS: Entry[] = [
  ["← →", "choose a card"],
  ["Enter", "play it"],
  ["P", "pass"],
  ["H", "hint"],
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
  ["F", "fast-forward"],
  ["T", "timeline"],
  ["B", "other lines"],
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

function Section({ title, entries }: { title: string; entries: Entry[] }) {
  return (
    <div>
      <h3>{title}</h3>
      {entries.map(([lead, text]) => (
        <p class="entry">
          <b>{lead}.</b> {text}
        </p>
      ))}
    </div>
  );
}

export function Help() {
  const { rules, role, timeline } = useTable().snapshot;
  return (
    <Dialog size="page" title="How to play">
      <blockquote>
        “I come not, friends, to steal away your hearts” <cite>Julius Caesar, III.ii</cite>
      </blockquote>
      <div class="columns">
        <Section title="Rules at this table" entries={rulesInForce(rules)} />
        <Section title="Tips" entries={tips(rules)} />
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
