// The site's name, looks and pages, beside the page as it would be.

import { nullOn, type Schemas } from "guessd-client";
import type { VNode } from "preact";
import { call, ROOT } from "../api";
import { Draft, SITE } from "../drafts/draft";
import { useEdit, useRefreshing, useText } from "../drafts/edit";
import { Files } from "../drafts/files";
import { Findings, findingsOf, type Finding } from "../drafts/findings";
import { Publishing, useReview } from "../drafts/publishing";
import { readToml } from "../drafts/toml";
import { readGames } from "../games/summaries";
import { linkTo, place } from "../place";
import { Card, Tabs, Title } from "../ui/layout";
import { Loaded, useLoading } from "../ui/loading";
import { Autosave } from "./autosave";
import { Basics, Looks, Sharing } from "./forms";
import { Pages } from "./pages";
import { MANIFEST, SETTINGS, type Settings } from "./settings";

const TABS = { basics: "Basics", looks: "Looks", pages: "Pages", sharing: "Sharing", files: "Files" };

export function SiteScreen(): VNode {
  const loading = useLoading(() =>
    Promise.all([Draft.open(SITE).catch(nullOn("site_in_folder")), readGames(), call("get", "/v1/console/status")]),
  );
  return (
    <Loaded from={loading}>
      {([draft, games, { preview_url: url }]) =>
        draft ? <Editor draft={draft} games={games} url={url} /> : <ReadOnly />
      }
    </Loaded>
  );
}

function ReadOnly(): VNode {
  return (
    <>
      <Title title="Site" />
      <Card title="The site cannot be edited here">
        <p>
          It comes from a folder on the server, which guessd was started with (--site). That folder has the last word,
          so a change made here would be lost. Edit the files there, or start guessd without it.
        </p>
      </Card>
    </>
  );
}

const where = ({ file, line }: Finding): string =>
  file === MANIFEST ? "Settings" : line ? `${file}, line ${line}` : file;

function Editor({ draft, games, url }: { draft: Draft; games: Schemas["DraftSummary"][]; url: string }): VNode {
  useRefreshing(draft);
  const [, tab = "basics", part] = place.value;
  const [text, review] = [useText(draft, MANIFEST), useReview(draft)];
  const edit = useEdit(draft, SETTINGS, readToml<Settings>(text.value ?? "") ?? {});
  const form = { draft, settings: edit.value, change: edit.change };
  const screens: Record<string, VNode> = {
    basics: <Basics {...form} games={games} />,
    looks: <Looks {...form} />,
    pages: <Pages {...form} id={part} />,
    sharing: <Sharing {...form} />,
    files: <Files draft={draft} review={review} here={["site", "files"]} path={part} />,
  };
  const isPage = tab === "pages" && readToml<Settings>(text.value ?? "")?.pages?.some(({ id }) => id === part);
  const shown = new URL(isPage ? `${url}pages/${encodeURIComponent(part ?? "")}` : url, ROOT).href;
  const tools = edit.isUnsaved ? (
    <small>Saving…</small>
  ) : (
    <Publishing draft={draft} review={review} where={where} onChange={review.reload} />
  );
  return (
    <>
      <Title title="Site" tools={tools} />
      <Tabs
        current={linkTo("site", tab)}
        tabs={Object.entries(TABS).map(([id, label]) => [label, linkTo("site", id)])}
      />
      <div class="beside-preview">
        <div class="stack">
          <Findings all={findingsOf(review.value)} where={where} />
          <Loaded from={text}>
            {() => (
              <>
                <Autosave edit={edit} />
                {screens[tab]}
              </>
            )}
          </Loaded>
        </div>
        <iframe key={shown + draft.state.value.version} title="Preview" src={shown} />
      </div>
    </>
  );
}
