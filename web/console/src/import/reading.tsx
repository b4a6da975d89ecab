// How the file was read, and the ways to correct that. drafts/findings.tsx knows these fields by their labels.

import type { Schemas } from "guessd-client";
import { Toggle } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { reworded } from "../drafts/findings";
import { NumberField, SelectField, TextField } from "../ui/fields";
import { SOURCES, type Choices } from "./choices";

interface ReadingProps {
  plan: Schemas["ImportPlan"];
  choices: Choices;
  change: (fields: Choices) => void;
  sources: string[];
  isNew: boolean;
}

const FOUND = "Found by itself";

export function Reading({ plan, choices, change, sources, isNew }: ReadingProps): VNode {
  /** For a change after which the file may have other columns, so the choices about its columns are dropped. */
  const reread = (fields: Choices): void => change({ ...fields, columns: undefined });
  const text = (key: "sheet" | "records" | "separator" | "encoding" | "language") => ({
    placeholder: FOUND,
    value: choices[key] ?? "",
    onChange: (typed: string) => reread({ [key]: typed || undefined }),
  });
  const list = (key: "unknown" | "keep_rows") => ({
    hint: "Put | between several.",
    value: choices[key]?.join("|"),
    onChange: (typed: string) => change({ [key]: typed ? typed.split("|") : undefined }),
  });
  const files = sources.map((path) => [path, path.slice(SOURCES.length)] as const);
  const remarks = plan.words ? [] : plan.report.filter((line) => !line.startsWith("Reading"));
  return (
    <>
      <div class="pair">
        {files.length > 1 && (
          <SelectField label="File" options={files} value={choices.file ?? ""} onChange={(file) => reread({ file })} />
        )}
        {plan.words && files.length > 1 && (
          <SelectField
            label="More words"
            options={[["", "None"], ...files]}
            value={choices.guesses ?? ""}
            onChange={(it) => change({ guesses: it || undefined })}
          />
        )}
        {plan.words && isNew && (
          <TextField label="Language" hint="Such as en, fr or pt-BR. It sets the alphabet." {...text("language")} />
        )}
      </div>
      {remarks.map((line) => (
        <small>{reworded(line)}</small>
      ))}
      <details open={plan.faults.some(({ message }) => message.includes("--")) || undefined}>
        <summary>If the file was misread</summary>
        <div class="pair">
          <TextField label="Sheet" {...text("sheet")} />
          <NumberField
            label="Header row"
            hint="0 for none."
            placeholder={FOUND}
            value={choices.header_row}
            onChange={(row) => reread({ header_row: row })}
          />
          <SelectField
            label="Decimal mark"
            options={[
              ["", FOUND],
              ["point", "Point: 1,234.5"],
              ["comma", "Comma: 1.234,5"],
            ]}
            value={choices.decimal ?? ""}
            onChange={(mark) => change({ decimal: mark || undefined })}
          />
          <SelectField
            label="Dates"
            options={[
              ["", FOUND],
              ["dmy", "Day first (dmy)"],
              ["mdy", "Month first (mdy)"],
            ]}
            value={choices.dates ?? ""}
            onChange={(order) => change({ dates: order || undefined })}
          />
          <NumberField
            label="Earliest year"
            hint="For years of two digits."
            value={choices.years_from}
            onChange={(year) => change({ years_from: year })}
          />
          <TextField label="Words for no value" {...list("unknown")} />
          <TextField label="Rows to keep" {...list("keep_rows")} />
          <TextField label="Separator" {...text("separator")} />
          <TextField label="Encoding" {...text("encoding")} />
          <TextField label="Where the rows are" hint="In JSON, such as data.heroes." {...text("records")} />
          <Toggle
            label="Merge rows of one name"
            isOn={!!choices.merge_repeats}
            onChange={(isOn) => change({ merge_repeats: isOn })}
          />
        </div>
      </details>
    </>
  );
}
