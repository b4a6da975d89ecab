// Buttons and the parts of a form.

import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "./icon";

/** Class names, without those that do not apply. */
export const classes = (...names: (string | false | null | undefined)[]): string => names.filter(Boolean).join(" ");

const DOUBLE_TAP_MS = 500;

/**
 * True for half a second. What appears under a finger has the class `fresh` for so long, and ignores the pointer.
 * Otherwise a tap that was meant for what was there before would answer it.
 */
export function useFreshness(): boolean {
  const [isFresh, setFresh] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setFresh(false), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);
  return isFresh;
}

export function Button({ icon, children, ...props }: ComponentProps<"button"> & { icon?: IconName }): VNode {
  return (
    <button type="button" {...props}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ icon, label, onClick }: { icon: IconName; label: string; onClick: () => void }): VNode {
  return <Button class="icon" icon={icon} aria-label={label} onClick={onClick} />;
}

/** For `onMouseDown`. A click must not take the focus from the guess, or the real Enter would press the button again. */
export const keepFocus = (event: Event): void => event.preventDefault();

export function Form(props: { class: string; onSubmit: () => void; children: ComponentChildren }): VNode {
  function submit(event: Event): void {
    event.preventDefault();
    props.onSubmit();
  }
  return (
    <form class={props.class} onSubmit={submit}>
      {props.children}
    </form>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export interface SelectProps<Value> {
  options: (readonly [value: Value, label: string])[];
  value: Value;
  onChange: (value: Value) => void;
  "aria-label"?: string;
}

export function Select<Value extends string | number>({
  options,
  value,
  onChange,
  ...rest
}: SelectProps<Value>): VNode {
  const choose = (at: number): void => onChange(options[at]?.[0] ?? value);
  return (
    <select {...rest} value={value} onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Toggle(props: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }): VNode {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        role="switch"
        checked={props.isOn}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** For a field that takes a code or a guess, which the device must not correct. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
