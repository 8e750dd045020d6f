import type { ShownPoll } from "../../connection/protocol";
import { moveText } from "../cards/card";
import type { ButtonProps } from "../common/Button";

export type Press = (act: string, value?: string) => void;

const MOST_TIED_BUTTONS = 3;

interface Abilities {
  /** Whether there is a table to play on, or to go back to. */
  isAtTable: boolean;
  /** False once the audience is closed. */
  canAsk: boolean;
}

/** What the teacher can do next. A clicker's Page Down presses the first. */
export function pollButtons(poll: ShownPoll, press: Press, can: Abilities): ButtonProps[] {
  const { stage, split, is_turn, tied, played } = poll;
  const button = (label: string, act: string, shortcut?: string, value?: string) => ({
    label,
    shortcut,
    onPress: () => press(act, value),
  });
  const showSplit = split ? button("Hide the split", "hide") : button("Show the split", "split");
  const again = can.canAsk && button("Ask again", "again", "PageUp");
  const goOn = can.isAtTable && button("Go on", "away");

  function offered() {
    if (is_turn && stage === "open") return [button("Play the vote", "close"), showSplit];
    if (is_turn) {
      const choices = can.isAtTable ? tied.slice(0, MOST_TIED_BUTTONS) : [];
      const plays = choices.map((move) =>
        button(`${move.length > 1 ? "Pass" : "Play"} ${moveText(move)}`, "play", "", move.join()),
      );
      return played.length > 0 ? [] : [...plays, again];
    }
    if (stage === "open") {
      const cancel = can.isAtTable && button("Cancel", "away", "PageUp");
      return [button("Close voting", "close"), showSplit, cancel];
    }
    if (stage === "closed") return [!split && showSplit, button("Reveal", "reveal"), again, goOn];
    return [goOn, again];
  }

  const [first, ...rest] = offered().filter((each) => each !== false);
  // One press too many at the end of a question must not start it afresh.
  if (!first || (stage === "revealed" && !goOn)) return first ? [first] : [];
  const shortcut = `PageDown ${first.shortcut ?? ""}`.trim();
  return [{ ...first, kind: "primary", shortcut }, ...rest];
}
