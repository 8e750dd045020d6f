import { Button } from "../common/Button";
import { nameOf } from "../common/seats";
import { PeopleNotes } from "../guests/PeopleNotes";
import { Banner } from "../workspace/Banner";
import { type TableState, useTable } from "../workspace/context";

/** The browser cannot tell a long think from a running cell, so this claims neither. */
function kernelNews({ director: { link }, snapshot }: TableState): string | null {
  if (snapshot.role !== "host" || link.page) return null;
  if (link.health === "gone") {
    return snapshot.saving
      ? "The kernel behind this table has stopped. Your match is saved: run the cell again to continue it."
      : "The kernel behind this table has stopped. Run the cell again for a new table.";
  }
  if (link.health === "well") return null;
  const [mover] = snapshot.waiting;
  const cause =
    link.awaits("advance", "step") && mover !== undefined
      ? `${nameOf(snapshot, mover)} may still be thinking, or a cell may be running`
      : "It may be busy, or out of reach";
  return `Waiting for the kernel. ${cause}. Play goes on as soon as it answers.`;
}

export function Notices() {
  const table = useTable();
  const { link } = table.director;
  const news = kernelNews(table);
  return (
    <div class="notices">
      {news && (
        <Banner key={link.health} kind={link.health === "gone" ? "error" : "info"}>
          <p class="notice-text">{news}</p>
        </Banner>
      )}
      <PeopleNotes />
      {table.snapshot.notices.map(({ id, kind, text, detail }) => (
        <Banner key={id} kind={kind}>
          <div class="notice-text">
            <p>{text}</p>
            {detail && (
              <details>
                <summary>Details</summary>
                <pre>{detail}</pre>
              </details>
            )}
          </div>
          <Button
            kind="icon"
            icon="close"
            label="Dismiss"
            onPress={() => link.send({ type: "dismiss", notice: id })}
          />
        </Banner>
      ))}
    </div>
  );
}
