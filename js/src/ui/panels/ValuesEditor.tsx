import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { AskValues, Card } from "../../connection/protocol";
import { cardName, RANKS, SUIT_NAMES, SUITS, suitOf } from "../cards/card";
import { SuitMark } from "../cards/Face";
import { classes } from "../common/words";
import { useTable } from "../workspace/context";
import { useAnswer } from "../workspace/useAnswer";

const DECK = SUITS.flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** For each table, values that are not in use. They outlast the panel, so no typing is lost. */
const drafts = new WeakMap<object, AskValues>();
/** The same for values that were left for a named game. */
const shelved = new WeakMap<object, AskValues>();

/** The values in the editor: those typed, until Python has taken them, and else those chosen. */
export function useTypedValues() {
  const { snapshot, playback } = useTable();
  const { link } = playback;
  const [, redraw] = useReducer((count: number, _: null) => count + 1, 0);
  const { points = {}, no_trick_bonus } = snapshot.game_options ?? {};
  const draft = drafts.get(link) ?? null;
  const shown: AskValues = draft ?? {
    type: "values",
    points: Object.fromEntries(DECK.map((card) => [card, `${points[card] ?? ""}`])),
    bonus: `${no_trick_bonus || ""}`,
  };

  function type(changes: Partial<AskValues>): void {
    drafts.set(link, { ...shown, ...changes });
    redraw(null);
  }

  /** Puts the draft to use, unless Python refuses it. The editor shows the cause. */
  async function apply(): Promise<void> {
    const sent = drafts.get(link);
    const options = sent && (await link.ask<Record<string, unknown>>(sent).catch(() => null));
    if (!options || drafts.get(link) !== sent) return;
    link.send({ type: "options", options }, (receipt) => {
      if (receipt && !receipt.confirm && drafts.get(link) === sent) drafts.delete(link);
      redraw(null);
    });
  }

  function shelve(): void {
    shelved.set(link, shown);
    drafts.delete(link);
  }

  function restore(): void {
    const old = shelved.get(link);
    shelved.delete(link);
    if (old) type(old);
    void apply();
  }

  return { draft, shown, type, apply, shelve, restore };
}

interface BoxProps {
  label: string;
  text: string;
  onType: (text: string) => void;
}

/** It is a text box, since a number box forgets what is not a number. */
function Box({ label, text, onType }: BoxProps) {
  return (
    <input
      type="text"
      class={classes(
        /^\s*[-−–]/.test(text) && "bonus",
        /[1-9]/.test(text) && "scores",
        text.length > 3 && "long-number",
      )}
      aria-label={label}
      autocomplete="off"
      maxLength={8}
      value={text}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={({ currentTarget }) => onType(currentTarget.value)}
    />
  );
}

/** The up and down arrows move to the box above or below, however the grid is laid out. */
function moveInColumn(event: KeyboardEvent): void {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const from = event.target as HTMLInputElement;
  if (!way) return;
  event.preventDefault();
  const boxes = [...(event.currentTarget as HTMLElement).querySelectorAll("input")];
  const column = boxes.filter((box) => box.offsetLeft === from.offsetLeft);
  column[column.indexOf(from) + way]?.focus();
}

interface Props {
  values: ReturnType<typeof useTypedValues>;
  onType: () => void;
}

/** A box for each card, each suit and the bonus. Values are used once a box is left. */
export function ValuesEditor({ values: { draft, shown, type, apply }, onType }: Props) {
  const { error } = useAnswer(draft);
  const isUnsent = useRef(false);
  function send(): void {
    if (isUnsent.current) void apply();
    isUnsent.current = false;
  }
  // Closing the panel leaves a box too, and not every browser says so.
  useLayoutEffect(() => send, []);

  function change(changes: Partial<AskValues>): void {
    isUnsent.current = true;
    type(changes);
    onType();
  }
  function box(label: string, cards: Card[]) {
    const [text = "", ...others] = new Set(cards.map((card) => shown.points[card]));
    const each = (typed: string) => Object.fromEntries(cards.map((card) => [card, typed]));
    const onTypeIn = (typed: string) => change({ points: { ...shown.points, ...each(typed) } });
    return <Box label={label} text={others.length > 0 ? "" : text} onType={onTypeIn} />;
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the boxes inside it
    <div class="values" onFocusOut={send} onKeyDown={({ key }) => key === "Enter" && send()}>
      <div
        class="values-grid"
        role="group"
        aria-label="Points of each card"
        onKeyDown={moveInColumn}
      >
        <span />
        {["All", ...RANKS].map((heading) => (
          <span aria-hidden="true">{heading.replace("T", "10")}</span>
        ))}
        {SUITS.map((suit) => {
          const cards = DECK.filter((card) => suitOf(card) === suit);
          return [
            <SuitMark suit={suit} />,
            box(`All ${SUIT_NAMES[suit]}`, cards),
            cards.map((card) => box(cardName(card), [card])),
          ];
        })}
      </div>
      <div class="field">
        <span>
          Points off for winning no trick
          <small>A card with a minus sign takes points off too.</small>
        </span>
        <Box
          label="Points off for winning no trick"
          text={shown.bonus}
          onType={(bonus) => change({ bonus })}
        />
      </div>
      {error && (
        <p class="aside wrong" role="alert">
          <b>Not in use.</b> {error}
        </p>
      )}
    </div>
  );
}
