import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { withCardsMarked } from "../cards/Face";
import { useTable } from "../workspace/context";
import { useOptions } from "../workspace/options";
import { useTypedValues, ValuesEditor } from "./ValuesEditor";

interface RowProps {
  group: string;
  title: string;
  isChosen: boolean;
  onChoose: () => void;
  children: ComponentChildren;
}

function GameRow({ group, title, isChosen, onChoose, children }: RowProps) {
  return (
    <label class="game-row">
      <input type="radio" name={group} checked={isChosen} onChange={onChoose} />
      <strong>{title}</strong>
      <small>{children}</small>
    </label>
  );
}

/** The named games that Python lists, and then an editor for values of one's own. */
export function GameFields() {
  const { snapshot, playback } = useTable();
  const [{ game }] = useOptions();
  const values = useTypedValues();
  const [isEditing, setEditing] = useState(values.draft !== null);
  const isOwn = isEditing || game === null;
  const group = useId();
  const list = useRef<HTMLDivElement>(null);

  function choose(name: string): void {
    if (game === null || values.draft) values.shelve();
    setEditing(false);
    playback.link.send({ type: "options", options: { rules: name } });
  }
  function edit(): void {
    setEditing(true);
    values.restore();
    requestAnimationFrame(() => {
      const page = list.current?.closest(".dialog-body");
      const row = list.current?.lastElementChild;
      if (page && row)
        page.scrollBy(0, row.getBoundingClientRect().top - page.getBoundingClientRect().top);
    });
  }

  return (
    <>
      <div ref={list} role="radiogroup" aria-label="Game">
        {snapshot.game_options?.named.map(({ name, title, about }) => (
          <GameRow
            group={group}
            title={title}
            isChosen={!isOwn && name === game}
            onChoose={() => choose(name)}
          >
            {withCardsMarked(about)}
          </GameRow>
        ))}
        <GameRow group={group} title="House values" isChosen={isOwn} onChoose={edit}>
          Give any card your own points.
        </GameRow>
      </div>
      {isOwn && <ValuesEditor values={values} onType={() => setEditing(true)} />}
    </>
  );
}
