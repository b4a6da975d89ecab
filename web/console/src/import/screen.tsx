// From a spreadsheet or a word list to a game, or from a newer one to its changes.

import type { Schemas } from "guessd-client";
import { Button, Toggle } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { Changes, isUnchanged } from "../drafts/changes";
import type { Draft } from "../drafts/draft";
import { DropZone } from "../drafts/drop-zone";
import { useText } from "../drafts/edit";
import { Findings, findingsOf, placeOf, reworded } from "../drafts/findings";
import { keep, recall } from "../drafts/unsaved";
import { endsIn, MEDIA, progressOf, upload, type Dropped } from "../drafts/upload";
import { editManifest, MANIFEST } from "../games/manifest";
import { withIcons } from "../modes/templates";
import { goTo } from "../place";
import { ActionButton, Outcome, useAction } from "../ui/action";
import { confirmed } from "../ui/dialog";
import { Card } from "../ui/layout";
import { useLoading, useSettled, Waiting } from "../ui/loading";
import { counted, localToday } from "../ui/words";
import { choicesKey, LAST_IMPORT, sortDropped, SOURCES, type Choices } from "./choices";
import { Columns } from "./columns";
import { Reading } from "./reading";

const WHOLE_GAME =
  "That folder is a whole game. Its entries, modes and details take the place of these. Players notice nothing until you publish.";

function lastChoices(json: string): Choices {
  // The server has the last import's columns itself, and fits them to the game as it is now.
  return json ? { ...JSON.parse(json), columns: undefined } : {};
}

export function Import({ draft }: { draft: Draft }): VNode {
  const last = useText(draft, `${LAST_IMPORT}choices.json`);
  const { files } = draft.state.value;
  const sources = files
    .map(({ path }) => path)
    .filter((path) => path.startsWith(SOURCES) && !path.startsWith(LAST_IMPORT));
  const isNew = !draft.file(MANIFEST);
  const current = (): Choices => recall(choicesKey(draft.name)) ?? lastChoices(last.value ?? "");
  const choices = { ...current(), file: current().file ?? sources[0] };
  const change = (fields: Choices): void => keep(choicesKey(draft.name), { ...current(), ...fields });
  const hasMedia = files.some(({ path }) => endsIn(path, MEDIA));
  // A game with no spreadsheet of its own must not be offered its pictures' names in place of its entries.
  const hasSource = !!choices.file || (hasMedia && (isNew || !!last.value));

  async function take(dropped: Dropped[]): Promise<void> {
    const { taken, leftOut, source } = sortDropped(dropped);
    const replacesGame = !isNew && taken.some(({ path }) => path === MANIFEST);
    if (replacesGame && !(await confirmed("Replace this game?", WHOLE_GAME, "Replace"))) return;
    await upload(draft, taken, leftOut);
    change({ columns: undefined, file: source && draft.file(source) ? source : choices.file });
  }
  return (
    <>
      <DropZone draft={draft} onDrop={take}>
        <h2>{isNew ? "Drop your files here" : "Drop a newer file, or more pictures or sounds"}</h2>
        <p class="muted">
          {isNew
            ? "A spreadsheet (.xlsx, .ods, .csv or JSON) or a list of words, and any folders of pictures or sounds. Name each file after its entry, or list the files in a column."
            : "You see what would change before anything does. The game keeps its modes, its calendar, its first daily, and what you have mended here."}
        </p>
      </DropZone>
      {hasSource && last.value !== undefined && progressOf(draft).value?.isOver !== false && (
        <Plan draft={draft} choices={choices} change={change} sources={sources} isNew={isNew} />
      )}
    </>
  );
}

interface PlanProps {
  draft: Draft;
  choices: Choices;
  change: (fields: Choices) => void;
  sources: string[];
  isNew: boolean;
}

/** A request's size is limited, so the columns that are left out, and the notes on the others, are not sent. */
function asRequest({ columns, ...rest }: Choices): Choices {
  const used = columns?.filter(({ role }) => role !== "left_out").map((use) => ({ ...use, note: undefined }));
  return { ...rest, columns: used, first_daily: localToday() };
}

function Plan({ draft, choices, change, sources, isNew }: PlanProps): VNode {
  const action = useAction();
  const request = asRequest(useSettled(choices));
  const loading = useLoading(() => draft.import({ choices: request }), [request, draft.state.value.version]);
  const plan = loading.value;
  if (!plan) {
    const forget = (): void => keep(choicesKey(draft.name), { file: choices.file, name: choices.name });
    return (
      <>
        <Waiting on={loading} text="Reading…" />
        {!!loading.error && <Button onClick={forget}>Forget my choices</Button>}
      </>
    );
  }
  const isCurrent = loading.isFresh && JSON.stringify(request) === JSON.stringify(asRequest(choices));

  async function apply({ version }: Schemas["ImportPlan"]): Promise<void> {
    await draft.import({ choices: request, apply: version }).finally(() => draft.refresh());
    keep(choicesKey(draft.name));
    progressOf(draft).value = null;
    goTo("games", draft.name, "modes");
    if (isNew) await editManifest(draft, withIcons);
  }
  const { added } = plan.changes;
  return (
    <Card title={plan.words ? "Check the words" : "Check the columns"}>
      {plan.words ? (
        <ul>
          {plan.report
            .slice(1)
            .filter((line) => !line.includes("pack.toml"))
            .map((line) => (
              <li>{reworded(line)}</li>
            ))}
        </ul>
      ) : (
        <Columns
          draft={draft}
          plan={plan}
          uses={isCurrent ? plan.columns : (choices.columns ?? plan.columns)}
          onChange={(columns) => change({ columns })}
        />
      )}
      <Findings all={findingsOf(plan)} where={placeOf} />
      {isNew && (plan.words || plan.faults.length > 0) && choices.file && (
        <Toggle
          label="It is a list of words, for a game like Wordle"
          isOn={plan.words}
          onChange={(words) => change({ words, columns: undefined })}
        />
      )}
      <Reading plan={plan} choices={choices} change={change} sources={sources} isNew={isNew} />
      {!isNew && !plan.faults.length && (
        <>
          <h3>What would change</h3>
          {isUnchanged(plan.changes) ? <p>Nothing.</p> : <Changes changes={plan.changes} />}
        </>
      )}
      <Outcome of={action} />
      <div class="tools">
        <ActionButton
          class="primary"
          action={action}
          disabled={!isCurrent || plan.faults.length > 0}
          does={() => apply(plan)}
        >
          {isNew ? "Make the game" : "Take these changes"}
        </ActionButton>
        <small>
          {isNew &&
            added.count > 0 &&
            `${plan.words ? counted(added.count, "word") : counted(added.count, "entry", "entries")}. `}
          Nothing is public until you publish.
        </small>
      </div>
    </Card>
  );
}
