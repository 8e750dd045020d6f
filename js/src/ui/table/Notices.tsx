import { nameOf } from "../common/seats";
import { PeopleNotes } from "../guests/PeopleNotes";
import { Banner } from "../workspace/Banner";
import { type TableState, useTable } from "../workspace/context";

/** Warns of a silent kernel. A slow bot and a running cell look alike, so it names both. */
function kernelWarning({ playback: { link }, snapshot }: TableState): string | null {
  if (snapshot.role !== "host" || link.page) return null;
  if (link.health === "gone") {
    return snapshot.saving
      ? "The kernel behind this table has stopped. Your match is saved: run the cell again to continue it."
      : "The kernel behind this table has stopped. Run the cell again for a new table.";
  }
  if (link.health === "well") return null;
  const [mover] = snapshot.waiting;
  const cause =
    link.isAwaiting("advance", "step") && mover !== undefined
      ? `${nameOf(snapshot, mover)} may still be thinking, or a cell may be running`
      : "It may be busy, or out of reach";
  return `Waiting for the kernel. ${cause}. Play goes on as soon as it answers.`;
}

export function Notices() {
  const table = useTable();
  const { link } = table.playback;
  const warning = kernelWarning(table);
  return (
    <div class="notices">
      {warning && (
        <Banner key={link.health} kind={link.health === "gone" ? "error" : "info"}>
          <p class="notice-text">{warning}</p>
        </Banner>
      )}
      <PeopleNotes />
      {table.snapshot.notices.map(({ id, kind, text, detail }) => (
        <Banner key={id} kind={kind} onDismiss={() => link.send({ type: "dismiss", notice: id })}>
          <div class="notice-text">
            <p>{text}</p>
            {detail && (
              <details>
                <summary>Details</summary>
                <pre>{detail}</pre>
              </details>
            )}
          </div>
        </Banner>
      ))}
    </div>
  );
}
