// A game's modes, and the templates for more.

import { Button, IconButton } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isUnsaved, useText } from "../drafts/edit";
import { Findings } from "../drafts/findings";
import { ENTRIES, readSheet } from "../entries/sheet";
import {
  editManifest,
  labelOf,
  MANIFEST,
  presetAtLine,
  presetsOf,
  type Game,
  type Manifest,
  type Preset,
} from "../games/manifest";
import { linkTo } from "../place";
import { ActionButton, Outcome, useAction } from "../ui/action";
import { Badge, Card } from "../ui/layout";
import { movedUp } from "../ui/lists";
import { TrialDialog } from "../ui/trial";
import { counted, freeId } from "../ui/words";
import { ModeForm, partKeyOf } from "./form";
import { templatesFor, type Template } from "./templates";

function summaryOf({ rules = {}, daily_only: isDailyOnly }: Preset, manifest: Manifest): string {
  const known = [...(manifest.clues ?? []), ...(manifest.attributes ?? [])];
  const clues = (rules.clues ?? []).map(({ key, effect, seconds }) => {
    const label = labelOf(known.find((it) => it.key === key) ?? { key, type: "text" });
    return effect || seconds ? `${label} (${effect ?? "first seconds"})` : label;
  });
  const hints = (rules.attributes ?? manifest.attributes)?.length;
  const parts = [
    ...clues,
    hints && counted(hints, "hint"),
    rules.distance && "distance",
    rules.length && `${rules.length} long`,
    rules.boards && counted(rules.boards, "board"),
    rules.max_guesses && counted(rules.max_guesses, "guess", "guesses"),
    isDailyOnly && "dailies only",
  ];
  return parts.filter(Boolean).join(" · ");
}

export function Modes({ game, id }: { game: Game; id?: string }): VNode {
  const { draft, manifest } = game;
  const [tried, setTried] = useState<Preset | null>(null);
  const action = useAction();
  const text = useText(draft, MANIFEST).value ?? "";
  const presets = presetsOf(manifest);
  const findingsAt = (at: number): Game["findings"] =>
    game.findings.filter(({ file, line }) => file === MANIFEST && (line ? presetAtLine(text, line) : -1) === at);
  const moveUp = (at: number): Promise<unknown> =>
    editManifest(draft, (latest) => ({
      ...latest,
      default_preset: undefined,
      presets: movedUp(presetsOf(latest), at),
    }));

  if (id)
    return <ModeForm key={id} game={game} id={id} findings={findingsAt(presets.findIndex((it) => it.id === id))} />;
  return (
    <>
      <Card title="Modes">
        <p class="muted">Each mode has a daily puzzle of its own.</p>
        <Findings all={findingsAt(-1)} />
        <ul class="rows">
          {presets.map((preset, at) => {
            const { id, name = id, icon } = preset;
            return (
              <li key={id} aria-label={name}>
                <div class="line">
                  <span class="emoji" aria-hidden="true">
                    {icon && !/[./]/.test(icon) ? icon : "📅"}
                  </span>
                  <span class="grows">
                    <b dir="auto">{name}</b>
                    <small>{summaryOf(preset, manifest)}</small>
                  </span>
                  {isUnsaved(draft, MANIFEST, partKeyOf(id)) && <Badge tone="warn">Not saved</Badge>}
                  <span class="tools">
                    {at > 0 && (
                      <IconButton icon="higher" label="Move up" onClick={() => action.run(() => moveUp(at))} />
                    )}
                    <Button onClick={() => setTried(preset)}>Try</Button>
                    <a class="button" href={linkTo("games", draft.name, "modes", id)}>
                      Edit
                    </a>
                  </span>
                </div>
                <Findings all={findingsAt(at)} />
              </li>
            );
          })}
        </ul>
        <Outcome of={action} />
      </Card>
      <Templates game={game} />
      {tried && (
        <TrialDialog
          title={tried.name ?? tried.id}
          begin={() => draft.tryOut(tried.id)}
          onClose={() => setTried(null)}
        />
      )}
    </>
  );
}

function Templates({ game: { draft, manifest } }: { game: Game }): VNode {
  const action = useAction();
  const { headings } = readSheet(useText(draft, ENTRIES).value ?? "");
  async function add({ name, icon, description, rules }: Template): Promise<string> {
    await editManifest(draft, (latest) => {
      const presets = presetsOf(latest);
      const id = freeId(
        name,
        presets.map((preset) => preset.id),
      );
      const { length } = presets[0]?.rules ?? {};
      return {
        ...latest,
        presets: [...presets, { id, name, icon, description, rules: { length, ...rules(latest, headings) } }],
      };
    });
    return `Added ${name}.`;
  }
  const templates = templatesFor(manifest).map((template) => ({
    ...template,
    fits: !!template.rules(manifest, headings),
  }));
  return (
    <Card title="Add a mode">
      <div class="templates">
        {templates.map((template) => (
          <ActionButton
            key={template.name}
            action={action}
            disabled={!template.fits}
            does={() => add(template)}
            aria-label={`Add ${template.name}`}
          >
            <span class="emoji">{template.icon}</span>
            <b>{template.name}</b>
            <small>{template.fits ? template.description : `Needs ${template.needs}.`}</small>
          </ActionButton>
        ))}
      </div>
      {templates.some(({ fits }) => !fits) && (
        <small>
          For a mode that needs more, add a folder of files under{" "}
          <a href={linkTo("games", draft.name, "import")}>Spreadsheet</a>, or a column under{" "}
          <a href={linkTo("games", draft.name, "details")}>Details</a>.
        </small>
      )}
      <Outcome of={action} />
    </Card>
  );
}
