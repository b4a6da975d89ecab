// The lists of a words pack.

import { Button, Form } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useText } from "../drafts/edit";
import { Findings, placeOf } from "../drafts/findings";
import { keep, recall } from "../drafts/unsaved";
import type { Game } from "../games/manifest";
import { Outcome, useAction } from "../ui/action";
import { SelectField, TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { Loaded } from "../ui/loading";
import { counted, folded } from "../ui/words";

const SHOWN = 200;
const LISTS: [path: string, label: string][] = [
  ["answers.txt", "Answers"],
  ["guesses.txt", "Also accepted as guesses"],
  ["never-shown.txt", "Accepted, but never shown"],
];

const linesOf = (text: string): string[] => text.split(/\r?\n/).map((line) => line.trim());
const wordsOf = (text: string): string[] => linesOf(text).filter((line) => line && !line.startsWith("#"));

export function Words({ game: { draft, findings } }: { game: Game }): VNode {
  const [path, setPath] = useState("answers.txt");
  const [search, setSearch] = useState("");
  const [text, action] = [useText(draft, path), useAction()];
  const words = useMemo(() => wordsOf(text.value ?? "").map((word) => [word, folded(word)] as const), [text.value]);
  const sought = folded(search.trim());
  const found = words.filter(([, plain]) => plain.includes(sought)).map(([word]) => word);
  const typedKey = `${draft.name}/${path}/typed`;
  const typed = recall<string>(typedKey) ?? "";

  async function add(): Promise<string> {
    const given = [...new Set(typed.split(/[\s,;]+/).filter(Boolean))];
    await draft.edit(path, (latest) => {
      const known = new Set(wordsOf(latest));
      return [latest.trimEnd(), ...given.filter((word) => !known.has(word))].join("\n").trimStart() + "\n";
    });
    keep(typedKey);
    return `Added ${given.join(", ")}.`;
  }
  async function remove(word: string): Promise<string> {
    await draft.edit(path, (latest) =>
      linesOf(latest)
        .filter((line) => line !== word)
        .join("\n"),
    );
    return `Removed ${word}.`;
  }
  return (
    <Card title="Words">
      <div class="pair">
        <SelectField label="List" options={LISTS} value={path} onChange={setPath} />
        <TextField label="Search" type="search" value={search} onChange={setSearch} />
      </div>
      <Form class="inline" onSubmit={() => action.run(add)}>
        <TextField label="Words to add" required value={typed} onChange={(words) => keep(typedKey, words)} />
        <button class="primary" disabled={action.isBusy}>
          Add
        </button>
      </Form>
      <Outcome of={action} />
      <Findings all={findings.filter(({ file }) => file.endsWith(".txt"))} where={placeOf} />
      <Loaded from={text}>
        {() => (
          <>
            <div class="tools words">
              {found.slice(0, SHOWN).map((word) => (
                <Button icon="absent" aria-label={`Remove ${word}`} onClick={() => action.run(() => remove(word))}>
                  <bdi>{word}</bdi>
                </Button>
              ))}
            </div>
            <small>
              {counted(found.length, "word")}
              {found.length > SHOWN && ". Search to see the others"}. To mend a word, remove it and add the right one.
            </small>
          </>
        )}
      </Loaded>
    </Card>
  );
}
