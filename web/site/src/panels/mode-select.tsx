import type { Schemas } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { Field, Select } from "../ui/controls";

interface Props {
  presets: Schemas["Preset"][];
  value: string;
  onChange: (preset: string) => void;
}

/** Nothing where there is no choice. */
export function ModeSelect({ presets, value, onChange }: Props): VNode | null {
  if (presets.length < 2) return null;
  return (
    <Field label={t("today.mode")}>
      <Select options={presets.map(({ id, name }) => [id, name])} value={value} onChange={onChange} />
    </Field>
  );
}
