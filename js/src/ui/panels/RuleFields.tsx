import { useState } from "preact/hooks";
import type { RuleField } from "../../connection/protocol";
import { Choices, Switch } from "../common/fields";
import { useTable } from "../workspace/context";
import { useOptions } from "../workspace/options";

interface Props {
  field: RuleField;
  value: unknown;
  onChange: (value: unknown) => void;
}

/** A rule that is a number: buttons for the usual values, and a box for any other. */
function NumberField({ field: { name, label, choices }, value, onChange }: Props) {
  const isUsual = choices.some((choice) => choice.value === value);
  const [typed, setTyped] = useState(isUsual ? "" : `${value}`);
  const [isWrong, setWrong] = useState(false);
  function choose(text: string, chosen: unknown, isValid = true): void {
    setTyped(text);
    setWrong(!isValid);
    if (isValid && chosen) onChange(chosen);
  }
  return (
    <>
      <Choices
        label={label}
        value={value}
        choices={choices.map((choice) => [choice.value, choice.label])}
        onChange={(chosen) => choose("", chosen)}
      >
        <input
          type="number"
          aria-label={`Any other ${name}`}
          aria-invalid={isWrong}
          min={1}
          placeholder="Other"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onChange={({ currentTarget: box }) =>
            choose(box.value, box.valueAsNumber, box.validity.valid)
          }
        />
      </Choices>
      {isWrong && (
        <p class="aside wrong" role="alert">
          Type a whole number, 1 or more. It is still {`${value}`}.
        </p>
      )}
    </>
  );
}

function ListField({ field: { label, choices }, value, onChange }: Props) {
  const chosen = choices.findIndex((choice) => `${choice.value}` === `${value}`);
  return (
    <label class="field">
      <span>{label}</span>
      <select
        value={chosen}
        onChange={({ currentTarget }) => onChange(choices[Number(currentTarget.value)]?.value)}
      >
        {chosen < 0 && <option value={chosen}>{[value].flat().join(", ")}</option>}
        {choices.map((choice, index) => (
          <option value={index}>{choice.label}</option>
        ))}
      </select>
    </label>
  );
}

/** One control for each rule option that Python lists. */
export function RuleFields() {
  const [{ rules }, set] = useOptions();
  return (
    <>
      {useTable().snapshot.rule_fields.map((field) => {
        const value = rules[field.name];
        const onChange = (chosen: unknown) => set({ [field.name]: chosen });
        if (typeof value === "boolean") {
          return <Switch label={field.label} value={value} onChange={onChange} />;
        }
        const Field = typeof value === "number" ? NumberField : ListField;
        return <Field field={field} value={value} onChange={onChange} />;
      })}
    </>
  );
}
