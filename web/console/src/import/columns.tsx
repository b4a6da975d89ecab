// The importer's plan: a line for each column, with samples and what it is for.

import type { Schemas } from "guessd-client";
import { Select } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import type { Draft } from "../drafts/draft";
import { reworded } from "../drafts/findings";
import { Thumbnail } from "../drafts/media";
import { endsIn, PICTURES } from "../drafts/upload";
import { ATTRIBUTE_TYPES } from "../games/manifest";
import { SelectField, TextField } from "../ui/fields";

type Use = Schemas["ColumnUse"];
type Role = Use["role"];

const ROLES: [Role, string][] = [
  ["name", "Name, which players guess"],
  ["attribute", "Hint, compared at each guess"],
  ["clue", "Clue: a secret quote, picture or sound"],
  ["image", "Picture beside the name"],
  ["title", "Line under the name"],
  ["aliases", "Other names"],
  ["translation", "Name in another language"],
  ["qualifier", "Tells two of one name apart"],
  ["location", "Latitude, longitude or both"],
  ["start", "Where the sound starts"],
  ["id", "Id"],
  ["left_out", "Leave out"],
];

const ABOUT_PICTURES: Partial<Record<Role, string>> = {
  clue: "They stay secret, so they are not shown beside guesses. For that, add a second folder of other pictures.",
  image: "Everyone sees them, so they cannot be a mode's clue too. For that, add a second folder of other pictures.",
};

/** Roles that several columns can share, as a first and a last name make one name. */
const JOINED: Role[] = ["name", "qualifier", "location"];
/** Roles that only one column can have. */
const SINGLE: Role[] = ["id", "title", "image", "start"];

/** The use to show for a column that may have several. An artist can be a title and a hint, and shows as a hint. */
function mainUse(uses: Use[], heading: string): Use | undefined {
  const own = uses.filter(({ columns, role }) => columns.includes(heading) && role !== "left_out");
  return (
    own.find(({ role }) => role === "attribute") ?? own[0] ?? uses.find(({ columns }) => columns.includes(heading))
  );
}

function withRole(uses: Use[], headings: string[], heading: string, role: Role): Use[] {
  const others = uses
    .map((use) => ({ ...use, columns: use.columns.filter((other) => other !== heading) }))
    .filter((use) => use.columns.length > 0 && !(use.role === role && SINGLE.includes(role)));
  const joined = others.find((use) => use.role === role && JOINED.includes(role));
  const isLatitude = (it: string): number => Number(role === "location" && /^lat/i.test(it));
  const columns = headings
    .filter((it) => it === heading || joined?.columns.includes(it))
    .sort((a, b) => isLatitude(b) - isLatitude(a));
  const place = (use: Use): number => headings.indexOf(use.columns[0] ?? "");
  return [...others.filter((use) => use !== joined), { role, columns }].sort((a, b) => place(a) - place(b));
}

interface ColumnsProps {
  draft: Draft;
  plan: Schemas["ImportPlan"];
  uses: Use[];
  onChange: (uses: Use[]) => void;
}

export function Columns({ draft, plan: { headings, sample }, uses, onChange }: ColumnsProps): VNode {
  return (
    <ul class="rows columns">
      {headings.map((heading, at) => {
        const use = mainUse(uses, heading);
        const role = use?.role ?? "left_out";
        const change = (fields: Partial<Use>): void =>
          onChange(uses.map((it) => (it === use ? { ...it, ...fields } : it)));
        const cells = sample.map(({ cells }) => cells[at] ?? "").filter(Boolean);
        const partners = use?.columns.filter((other) => other !== heading) ?? [];
        return (
          <li key={heading} aria-label={heading} class={role === "left_out" ? "left-out" : ""}>
            <div>
              <b dir="auto">{heading}</b>
              <div class="samples">
                {cells.map((cell) =>
                  endsIn(cell, PICTURES) ? <Thumbnail draft={draft} path={cell} /> : <bdi>{cell}</bdi>,
                )}
              </div>
            </div>
            <div>
              <div class="inline">
                <Select
                  aria-label={`Use of ${heading}`}
                  options={ROLES}
                  value={role}
                  onChange={(role) => onChange(withRole(uses, headings, heading, role))}
                />
                {role === "attribute" && !partners.length && (
                  <SelectField
                    label="Kind"
                    options={ATTRIBUTE_TYPES.filter(([type]) => type !== "scale" || use?.type === type)}
                    value={use?.type ?? "text"}
                    onChange={(type) => change({ type })}
                  />
                )}
                {role === "translation" && (
                  <TextField
                    label="Language"
                    placeholder="fr"
                    value={use?.language ?? ""}
                    onChange={(language) => change({ language })}
                  />
                )}
              </div>
              {partners.length > 0 && <small>Together with {partners.join(", ")}. </small>}
              {cells.some((cell) => endsIn(cell, PICTURES)) && role in ABOUT_PICTURES && (
                <small>{ABOUT_PICTURES[role]} </small>
              )}
              {use?.note && <small>{reworded(use.note)}</small>}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
