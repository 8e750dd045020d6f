import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Switch({ label, note, value, onChange }: Field<boolean> & { note?: string }) {
  return (
    <label class="field">
      <span>
        {label}
        {note && <small>{note}</small>}
      </span>
      <input
        type="checkbox"
        class="switch"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

type ChoicesProps<T> = Field<T> & { choices: [T, string][]; children?: ComponentChildren };

export function Choices<T>({ label, value, onChange, choices, children }: ChoicesProps<T>) {
  const group = useId();
  return (
    <div class="field">
      <span>{label}</span>
      <div class="choices" role="radiogroup" aria-label={label}>
        {choices.map(([choice, text]) => (
          <label>
            <input
              type="radio"
              name={group}
              checked={choice === value}
              onChange={() => onChange(choice)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
      {children}
    </div>
  );
}
