import { useLayoutEffect, useRef } from "preact/hooks";
import { Review } from "../coach/Review";
import { Button } from "../common/Button";
import { classes } from "../common/words";
import { useFocusFallback } from "../input/useFocusKeeper";
import { Inspector } from "../inspector/Inspector";
import { RoomPane } from "../room/RoomPane";
import { pressRoom } from "../workspace/commands";
import { useTable } from "../workspace/context";
import type { PaneName } from "../workspace/useWorkspace";

const PANES = {
  inspector: { label: "Inspector", icon: "inspect", Body: Inspector },
  review: { label: "Review", icon: "review", Body: Review },
  room: { label: "Room", icon: "room", Body: RoomPane },
} as const;

export function Pane({ name }: { name: PaneName }) {
  const table = useTable();
  const { snapshot, pollOnFelt } = table;
  function showPane(next: PaneName | null): void {
    // The table's own position comes back, and may give the answer away.
    if (pollOnFelt && next !== name) pressRoom(table, "close");
    table.showPane(next);
  }
  const isOffered = (each: string) =>
    snapshot.role === "host" && (each !== "room" || snapshot.room);
  const tabs = Object.entries(PANES).filter(([each]) => each === name || isOffered(each));
  const { label, Body } = PANES[name];
  const head = useRef<HTMLDivElement>(null);
  const body = useRef<HTMLDivElement>(null);
  useFocusFallback(body);
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [name]);
  // Scroll to a pane that is below the table, or it would open out of sight. The inspector is read
  // with the cards, so it only peeps in.
  useLayoutEffect(() => {
    const block = name === "review" ? "center" : "nearest";
    if (!head.current?.closest(".beside")) head.current?.scrollIntoView({ block });
  }, []);
  return (
    <section class="pane" aria-label={label}>
      <div ref={head} class={classes("pane-head", tabs.length > 2 && "crowded")}>
        {tabs.map(([each, { label, icon }]) => (
          <Button
            kind="tab"
            icon={icon}
            label={label}
            isOn={each === name}
            onPress={() => showPane(each as PaneName)}
          />
        ))}
        <Button kind="icon" icon="close" label={`Close ${label}`} onPress={() => showPane(null)} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div ref={body} class="pane-body" tabIndex={0}>
        <Body />
      </div>
    </section>
  );
}
