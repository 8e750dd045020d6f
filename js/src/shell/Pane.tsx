import { Button } from "../table/Button";
import { useTable } from "../table/context";
import { Inspector, Review } from "./parts";
import type { PaneName } from "./useWorkspace";

const PANES = {
  inspector: { label: "Inspector", icon: "inspect", Body: Inspector },
  review: { label: "Review", icon: "review", Body: Review },
} as const;

export function Pane({ name }: { name: PaneName }) {
  const { showPane } = useTable();
  const { label, Body } = PANES[name];
  return (
    <section class="pane" aria-label={label}>
      <div class="pane-head">
        {Object.entries(PANES).map(([each, { label, icon }]) => (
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
      <div key={name} class="pane-body" tabIndex={0}>
        <Body />
      </div>
    </section>
  );
}
