import type { ComponentChildren } from "preact";
import { Icon } from "../common/Icon";

export function Banner({ kind, children }: { kind: string; children: ComponentChildren }) {
  return (
    <div class={`notice notice-${kind}`} role={kind === "info" ? "status" : "alert"}>
      <Icon name={kind === "info" ? "help" : "warning"} />
      {children}
    </div>
  );
}
