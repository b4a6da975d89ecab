// One mode's name and rules.

import type { Schemas } from "guessd-client";
import { Button, IconButton, Toggle } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { EditForm, useEdit, useText, type Part } from "../drafts/edit";
import { Findings, type Finding } from "../drafts/findings";
import { changeToml, readToml } from "../drafts/toml";
import { LOCATION } from "../entries/columns";
import { ENTRIES, readSheet } from "../entries/sheet";
import {
  editManifest,
  labelOf,
  MANIFEST,
  presetsOf,
  withoutTranslations,
  type Game,
  type Manifest,
  type Preset,
} from "../games/manifest";
import { goTo, linkTo } from "../place";
import { confirmed } from "../ui/dialog";
import { NumberField, SelectField, TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { toggled } from "../ui/lists";
import { CLIP_SECONDS } from "./templates";

/** A preset with its rules as top-level fields, so that two tabs clash only if they change the same rule. */
type Mode = Omit<Preset, "rules"> & Schemas["RuleChanges"];
type ClueRule = Schemas["ClueRule"];

function modeIn(manifest: Manifest | null, id: string): Mode | null {
  const { rules, ...preset } = presetsOf(manifest ?? {}).find((it) => it.id === id) ?? { id: "" };
  return preset.id ? { ...preset, ...rules } : null;
}

function withMode(manifest: Manifest, mode: Mode): Manifest {
  const { id, name, description, icon, daily_only, schedule, ...rules } = mode;
  const [presets, preset] = [presetsOf(manifest), { id, name, description, icon, daily_only, schedule, rules }];
  const at = presets.findIndex((it) => it.id === id);
  return { ...manifest, presets: at < 0 ? [...presets, preset] : presets.with(at, preset) };
}

export const partKeyOf = (id: string): string => `mode ${id}`;

const partOf = (id: string): Part<Mode> => ({
  path: MANIFEST,
  key: partKeyOf(id),
  read: (text) => modeIn(readToml(text), id),
  write: (text, mode) => changeToml<Manifest>(text, (manifest) => withMode(manifest, mode)),
});

export function ModeForm({ game, id, findings }: { game: Game; id: string; findings: Finding[] }): VNode {
  const { draft, manifest } = game;
  const edit = useEdit(draft, partOf(id), modeIn(manifest, id) ?? { id });
  const { value: mode, change } = edit;
  const leave = (): void => goTo("games", draft.name, "modes");
  async function remove(): Promise<void> {
    const consequence = "Once you publish, it has no more dailies. Players keep their stats for it.";
    if (!(await confirmed(`Remove ${mode.name ?? id}?`, consequence, "Remove"))) return;
    await editManifest(draft, (latest) => {
      const presets = presetsOf(latest).filter((preset) => preset.id !== id);
      const first = latest.default_preset === id ? undefined : latest.default_preset;
      return withoutTranslations({ ...latest, presets, default_preset: first }, ["presets"], id);
    });
    edit.reset();
    leave();
  }
  return (
    <Card title={mode.name || id}>
      <Findings all={findings} />
      <EditForm edit={edit} onDone={leave} onRemove={presetsOf(manifest).length > 1 ? remove : undefined}>
        <div class="pair">
          <TextField label="Name" required value={mode.name} onChange={(name) => change({ name })} />
          <TextField label="Icon" hint="An emoji." value={mode.icon} onChange={(icon) => change({ icon })} />
          <TextField label="Description" value={mode.description} onChange={(description) => change({ description })} />
          <NumberField
            label="Guesses"
            placeholder={mode.unlimited || manifest.kind === "catalog" ? "No limit" : "As usual"}
            value={mode.max_guesses}
            onChange={(limit) => change({ max_guesses: limit, unlimited: limit === undefined || undefined })}
          />
        </div>
        {manifest.kind === "catalog" ? (
          <CatalogRules game={game} mode={mode} change={change} />
        ) : (
          <RowRules mode={mode} change={change} />
        )}
        <Toggle
          label="Dailies only, so that practice gives no clue away"
          isOn={!!mode.daily_only}
          onChange={(isOn) => change({ daily_only: isOn })}
        />
        {mode.schedule && (
          <p>
            Its answers follow <a href={linkTo("games", draft.name, "files", mode.schedule)}>a schedule</a>, which has a
            line for each daily.
          </p>
        )}
      </EditForm>
    </Card>
  );
}

interface RulesProps {
  mode: Mode;
  change: (fields: Partial<Mode>) => void;
}

const STRICTNESS: [Schemas["Mode"], string][] = [
  ["normal", "Any guess"],
  ["hard", "Hard: found letters must be used"],
  ["strict", "Strict: a guess must fit every hint"],
];

function RowRules({ mode, change }: RulesProps): VNode {
  return (
    <div class="pair">
      <NumberField
        label="Length"
        placeholder="The usual"
        value={mode.length}
        onChange={(length) => change({ length })}
      />
      <NumberField label="Boards" placeholder="1" value={mode.boards} onChange={(boards) => change({ boards })} />
      <SelectField
        label="Guesses allowed"
        options={STRICTNESS}
        value={mode.mode ?? "normal"}
        onChange={(it) => change({ mode: it })}
      />
    </div>
  );
}

function CatalogRules({ game: { draft, manifest }, mode, change }: RulesProps & { game: Game }): VNode {
  const { attributes = [], clues = [] } = manifest;
  const { headings } = readSheet(useText(draft, ENTRIES).value ?? "");
  const [hinted, given] = [mode.attributes ?? attributes.map(({ key }) => key), mode.clues ?? []];
  const spare = [...clues, ...attributes].find(({ key }) => given.every((rule) => rule.key !== key));
  return (
    <>
      <fieldset class="switches">
        <legend>Hints after each guess</legend>
        {attributes.map((it) => (
          <Toggle
            key={it.key}
            label={labelOf(it)}
            isOn={hinted.includes(it.key)}
            onChange={(isOn) => change({ attributes: toggled(hinted, it.key, isOn) })}
          />
        ))}
        {LOCATION.every((it) => headings.includes(it)) && (
          <Toggle label="Distance" isOn={!!mode.distance} onChange={(distance) => change({ distance })} />
        )}
      </fieldset>
      {given.map((rule, at) => (
        <div class="inline" role="group" aria-label={`Clue ${at + 1}`}>
          <ClueFields manifest={manifest} rule={rule} onChange={(it) => change({ clues: given.with(at, it) })} />
          <IconButton
            icon="absent"
            label="Remove this clue"
            onClick={() => change({ clues: given.toSpliced(at, 1) })}
          />
        </div>
      ))}
      {spare && (
        <div class="tools">
          <Button onClick={() => change({ clues: [...given, { key: spare.key, after: given.length * 2 }] })}>
            Add a clue
          </Button>
        </div>
      )}
    </>
  );
}

type Growth = NonNullable<ClueRule["effect"]> | "clip" | "";

const GROWTHS: [Growth, string, only?: string][] = [
  ["", "All at once"],
  ["zoom", "Zooms out", "image"],
  ["tiles", "Tile by tile", "image"],
  ["blur", "Sharpens", "image"],
  ["silhouette", "As a silhouette", "image"],
  ["clip", "A few seconds more each time", "audio"],
  ["in-turn", "One more each time", "several"],
];

interface ClueFieldsProps {
  manifest: Manifest;
  rule: ClueRule;
  onChange: (rule: ClueRule) => void;
}

function ClueFields({ manifest, rule, onChange }: ClueFieldsProps): VNode {
  const { attributes = [], clues = [] } = manifest;
  const { key, after } = rule;
  const clue = clues.find((it) => it.key === key);
  const growths = GROWTHS.filter(([, , only]) => !only || only === clue?.type || (only === "several" && clue?.several));
  const grow = (growth: Growth): void =>
    onChange(growth === "clip" ? { key, after, seconds: CLIP_SECONDS } : { key, after, effect: growth || undefined });
  return (
    <div class="fields grows">
      <SelectField
        label="Clue"
        options={[...clues, ...attributes].map((it) => [it.key, labelOf(it)])}
        value={key}
        onChange={(key) => onChange({ key, after })}
      />
      <NumberField
        label="After guesses"
        value={after}
        onChange={(after) => onChange({ ...rule, after: after as number })}
      />
      <SelectField
        label="Shows"
        options={growths.map(([value, label]) => [value, label])}
        value={rule.seconds ? "clip" : (rule.effect ?? "")}
        onChange={grow}
      />
    </div>
  );
}
