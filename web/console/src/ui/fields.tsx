// The parts of a form that the page has no need of.

import { Field, Select, type SelectProps } from "guessd-site/src/ui/controls";
import type { ComponentChildren, VNode } from "preact";
import { useId, useState } from "preact/hooks";

interface TextProps {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
  hint?: string;
  placeholder?: string;
  type?: "date" | "search" | "password" | "color" | "number";
  /** Makes the field a box of so many lines. */
  rows?: number;
  suggestions?: string[];
  required?: boolean;
  autocomplete?: string;
}

export function TextField({ label, value = "", onChange, hint, rows, suggestions, type, ...rest }: TextProps): VNode {
  const [hintId, listId] = [useId(), useId()];
  const shared = {
    ...rest,
    value,
    "aria-describedby": hint && hintId,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  // Preact's types want the kind of input spelled out.
  const kind = { type, list: suggestions && listId, step: type === "number" ? "any" : undefined } as object;
  return (
    <div class="text-field">
      <Field label={label}>{rows ? <textarea {...shared} rows={rows} /> : <input {...shared} {...kind} />}</Field>
      {hint && <small id={hintId}>{hint}</small>}
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((text) => (
            <option value={text} />
          ))}
        </datalist>
      )}
    </div>
  );
}

type NumberProps = Pick<TextProps, "label" | "hint" | "placeholder"> & {
  value: number | null | undefined;
  onChange: (value: number | undefined) => void;
};

export function NumberField({ value, onChange, ...rest }: NumberProps): VNode {
  // "0.0" is on its way to "0.05", and must not be redrawn as "0".
  const [typed, setTyped] = useState("");
  const numberIn = (text: string): number | undefined => (text === "" ? undefined : Number(text));
  function change(text: string): void {
    setTyped(text);
    onChange(numberIn(text));
  }
  const shown = numberIn(typed) === value ? typed : String(value ?? "");
  return <TextField {...rest} type="number" value={shown} onChange={change} />;
}

export function SelectField<Value extends string | number>(props: SelectProps<Value> & { label: string }): VNode {
  const { label, ...select } = props;
  return (
    <Field label={label}>
      <Select {...select} aria-label={label} />
    </Field>
  );
}

interface FileButtonProps {
  onFiles: (files: File[]) => void;
  accept?: string;
  takes?: "several" | "folder";
  children: ComponentChildren;
}

export function FileButton({ onFiles, accept, takes, children }: FileButtonProps): VNode {
  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = [...(input.files ?? [])];
    // Otherwise choosing the same file again would fire no event.
    input.value = "";
    if (files.length) onFiles(files);
  }
  const folder = takes === "folder" ? { webkitdirectory: true } : {};
  return (
    <label class="button">
      <input class="unseen" type="file" accept={accept} multiple={!!takes} onChange={choose} {...folder} />
      {children}
    </label>
  );
}
