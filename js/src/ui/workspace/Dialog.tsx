import type { ComponentChildren, FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { Button, type ButtonProps } from "../common/Button";
import { type PanelName, useTable } from "./context";

interface Props {
  title: string;
  subtitle?: string;
  size?: "small" | "medium" | "large" | "page" | "sheet" | "menu" | "strip" | "tabbed";
  /** Drawn above the title. */
  crest?: ComponentChildren;
  /** Extra controls, drawn beside the close button. */
  tools?: ComponentChildren;
  actions?: ComponentChildren;
  /** The key that opened the panel, if it also closes it. */
  shortcut?: string;
  /** Whether a click beside the panel leaves it open. */
  staysOpen?: boolean;
  children?: ComponentChildren;
}

export function Dialog({ title, subtitle, size = "medium", ...parts }: Props) {
  const { close } = useTable();
  return (
    <div class={`overlay overlay-${size}`}>
      <div class="scrim" aria-hidden="true" onClick={parts.staysOpen ? undefined : close} />
      <div
        class={`dialog dialog-${size}`}
        role="dialog"
        aria-label={title}
        aria-description={subtitle}
        tabIndex={-1}
      >
        <div class="dialog-head">
          {parts.crest}
          <div class="dialog-titles">
            <h2>{title}</h2>
            {subtitle && <p>{subtitle}</p>}
          </div>
          {parts.tools && <div class="dialog-tools">{parts.tools}</div>}
          <Button
            kind="icon"
            icon="close"
            label="Close"
            shortcut={["Escape", parts.shortcut].join(" ").trim()}
            onPress={close}
          />
        </div>
        {parts.children && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          <div class="dialog-body" tabIndex={0}>
            {parts.children}
          </div>
        )}
        {parts.actions && <div class="dialog-actions">{parts.actions}</div>}
      </div>
    </div>
  );
}

/** A dialog of several pages, with a tab for each. */
export function TabbedDialog({
  pages,
  ...dialog
}: Props & { pages: Record<string, FunctionComponent> }) {
  const names = Object.keys(pages);
  const [shown, show] = useState(names[0] ?? "");
  const Page = pages[shown];
  const tabs = names.map((name) => (
    <Button kind="tab" label={name} isOn={name === shown} onPress={() => show(name)} />
  ));
  return (
    <Dialog {...dialog} tools={tabs}>
      {Page && <Page />}
    </Dialog>
  );
}

/** A button that opens a panel. */
export function PanelButton({
  opens,
  ...button
}: Omit<ButtonProps, "onPress"> & { opens: PanelName }) {
  const { open } = useTable();
  return <Button {...button} onPress={() => open(opens)} />;
}
