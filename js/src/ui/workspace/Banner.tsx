import type { ComponentChildren } from "preact";
import { Button } from "../common/Button";
import { Icon } from "../common/Icon";

type Props = { kind: string; onDismiss?: () => void; children: ComponentChildren };

export function Banner({ kind, onDismiss, children }: Props) {
  return (
    <div class={`notice notice-${kind}`} role={kind === "info" ? "status" : "alert"}>
      <Icon name={kind === "info" ? "help" : "warning"} />
      {children}
      {onDismiss && <Button kind="icon" icon="close" label="Dismiss" onPress={onDismiss} />}
    </div>
  );
}
