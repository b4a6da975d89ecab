// One game: its editor, or why it has none.

import type { VNode } from "preact";
import { call } from "../api";
import { Draft } from "../drafts/draft";
import { useRefreshing, useText } from "../drafts/edit";
import { Files } from "../drafts/files";
import { findingsOf, placeOf, type Finding } from "../drafts/findings";
import { Publishing, useReview } from "../drafts/publishing";
import { readToml } from "../drafts/toml";
import { Entries } from "../entries/list";
import { ENTRIES, entryAtRow } from "../entries/sheet";
import { Words } from "../entries/words";
import { Import } from "../import/screen";
import { Modes } from "../modes/list";
import { goTo, linkTo } from "../place";
import { Card, Tabs, Title } from "../ui/layout";
import { Loaded, useLoading } from "../ui/loading";
import { Details } from "./details";
import { Download, Manage } from "./manage";
import { MANIFEST, presetAtLine, presetsOf, type Manifest } from "./manifest";
import { readGames, titleOf, type Summary } from "./summaries";

export function GameScreen({ id, place }: { id: string; place: string[] }): VNode {
  const summary = useLoading(async () => (await readGames()).find((game) => game.id === id) ?? null);
  return (
    <Loaded from={summary}>
      {(game) =>
        game?.origin === "folder" || game?.origin === "builtin" ? (
          <ReadOnly game={game} />
        ) : (
          <Opened id={id} place={place} summary={game} onChange={summary.reload} />
        )
      }
    </Loaded>
  );
}

function ReadOnly({ game }: { game: Summary }): VNode {
  return (
    <>
      <Title title={titleOf(game)} />
      <Card title="This game cannot be edited here">
        <p>
          {game.origin === "folder"
            ? "It comes from a folder on the server, which guessd was started with (--packs). That folder has the last word, so a change made here would be lost. Edit the files there, or take the game out of that folder and add it here."
            : "It is built into guessd."}{" "}
          To make a version of your own, download it, unzip it, and drop the folder on a new game. You can still choose
          its answers in the <a href={linkTo("calendar", `${game.id} ${game.pack?.default_preset}`)}>calendar</a>.
        </p>
        <Download id={game.id} />
      </Card>
    </>
  );
}

interface EditorProps {
  place: string[];
  /** Null for a new game. */
  summary: Summary | null;
  onChange: () => void;
}

function Opened({ id, ...props }: EditorProps & { id: string }): VNode {
  const draft = useLoading(() => Draft.open(id));
  return <Loaded from={draft}>{(draft) => <Editor draft={draft} {...props} />}</Loaded>;
}

function Editor(props: EditorProps & { draft: Draft }): VNode {
  const { draft, summary, onChange } = props;
  useRefreshing(draft);
  if (draft.file(MANIFEST)) return <Tabbed {...props} />;
  return (
    <>
      <Title title="A new game" />
      <Import draft={draft} />
      {draft.state.value.has_changes && <Manage draft={draft} summary={summary} onChange={onChange} />}
    </>
  );
}

/** The label of each tab, by its id in the URL. */
function tabsOf({ kind }: Manifest): Record<string, string> {
  return {
    modes: "Modes",
    ...(kind === "catalog" && { entries: "Entries", import: "Spreadsheet" }),
    ...(kind === "words" && { words: "Words", import: "Word list" }),
    details: "Details",
    files: "Files",
  };
}

function Tabbed({ draft, place: [tab = "modes", part], summary, onChange }: EditorProps & { draft: Draft }): VNode {
  const [text, review] = [useText(draft, MANIFEST), useReview(draft)];
  const entries = useText(draft, ENTRIES);
  const site = useLoading(() => call("get", "/v1/site"));
  const manifest = readToml<Manifest>(text.value ?? "") ?? {};
  const game = { draft, manifest, findings: findingsOf(review.value) };
  const link = (...parts: string[]): string => linkTo("games", draft.name, ...parts);

  function where(finding: Finding): VNode {
    const { file, row, line } = finding;
    const entry = file === ENTRIES && row ? entryAtRow(entries.value ?? "", row) : undefined;
    const preset = file === MANIFEST && line ? presetsOf(manifest)[presetAtLine(text.value ?? "", line)] : undefined;
    if (entry) return <a href={link("entries", entry.key)}>{entry.name || placeOf(finding)}</a>;
    if (preset) return <a href={link("modes", preset.id)}>{preset.name ?? preset.id}</a>;
    return <a href={link("files", file)}>{placeOf(finding)}</a>;
  }
  const screens: Record<string, () => VNode> = {
    modes: () => <Modes game={game} id={part} />,
    entries: () => <Entries game={game} entryKey={part} />,
    words: () => <Words game={game} />,
    import: () => <Import draft={draft} />,
    details: () => (
      <>
        <Details game={game} />
        <Manage draft={draft} summary={summary} onChange={onChange} />
      </>
    ),
    files: () => <Files draft={draft} review={review} here={["games", draft.name, "files"]} path={part} />,
  };
  function published(): void {
    onChange();
    if (!draft.file(MANIFEST)) goTo("games");
  }
  return (
    <>
      <Title
        title={manifest.name ?? draft.name}
        tools={
          <Publishing draft={draft} review={review} hasDailies={!!summary?.pack} where={where} onChange={published} />
        }
      />
      {summary?.pack && site.value && !site.value.name && (
        <p class="banner">
          <span class="grows">Your game is published. Next, give your site its name and looks.</span>
          <a class="button primary" href={linkTo("site")}>
            Name your site
          </a>
        </p>
      )}
      <Tabs current={link(tab)} tabs={Object.entries(tabsOf(manifest)).map(([id, label]) => [label, link(id)])} />
      <Loaded from={text}>{() => screens[tab]?.()}</Loaded>
    </>
  );
}
