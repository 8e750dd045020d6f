import { Icon, type IconName } from "./Icon";
import { classes } from "./words";

export interface ButtonProps {
  label: string;
  onPress: () => void;
  icon?: IconName;
  /** "icon" shows no label; "tool" shows it only where there is room. */
  kind?: "primary" | "danger" | "plain" | "tool" | "icon" | "item" | "tab";
  /** One key, or several with spaces between. */
  shortcut?: string;
  enabled?: boolean;
  /** Makes the button a switch, and says whether it is on. */
  isOn?: boolean;
  /** Takes the focus when its panel opens. */
  first?: boolean;
  /** Whether a double click presses the button twice, rather than once. */
  repeats?: boolean;
}

/** A button. It is never `disabled`, which would drop the focus into the notebook. */
export function Button({
  label,
  onPress,
  icon,
  kind = "plain",
  enabled = true,
  ...more
}: ButtonProps) {
  const isTerse = kind === "icon" || kind === "tool";
  const [key] = more.shortcut?.split(" ") ?? [];
  return (
    <button
      type="button"
      class={classes("button", `button-${kind}`)}
      aria-label={isTerse ? label : undefined}
      aria-disabled={!enabled}
      aria-pressed={more.isOn}
      aria-keyshortcuts={more.shortcut}
      title={isTerse ? `${label}${key ? ` (${key})` : ""}` : undefined}
      data-first={more.first || undefined}
      data-repeats={more.repeats || undefined}
      onClick={() => enabled && onPress()}
    >
      {icon && <Icon name={icon} />}
      {kind !== "icon" && <span>{label}</span>}
      {kind === "item" && key && (
        <i class="key" aria-hidden="true">
          {key}
        </i>
      )}
    </button>
  );
}
