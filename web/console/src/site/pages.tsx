// The site's pages of text, and its links to other sites.

import { Button, Form, IconButton } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Draft } from "../drafts/draft";
import { goTo, linkTo } from "../place";
import { Outcome, useAction } from "../ui/action";
import { confirmed } from "../ui/dialog";
import { TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { freeId } from "../ui/words";
import { FileText } from "./autosave";
import type { SettingsProps } from "./settings";

const MARKDOWN = "In Markdown: # Heading, **bold**, [a link](https://example.com), and - for a list.";

export function Pages({ draft, settings, change, id }: SettingsProps & { draft: Draft; id?: string }): VNode {
  const { pages = [] } = settings;
  const [title, setTitle] = useState("");
  const action = useAction();
  const at = pages.findIndex((page) => page.id === id);
  const page = pages[at];
  async function add(): Promise<void> {
    const id = freeId(
      title,
      pages.map((page) => page.id),
    );
    await draft.edit(`${id}.md`, (text) => text || `# ${title}\n\n`);
    change({ pages: [...pages, { id, title, file: `${id}.md` }] });
    setTitle("");
    goTo("site", "pages", id);
  }
  async function remove(): Promise<void> {
    if (!(await confirmed(`Remove ${page?.title}?`, "Its text stays under Files.", "Remove"))) return;
    change({ pages: pages.toSpliced(at, 1) });
    goTo("site", "pages");
  }
  if (page) {
    return (
      <Card title={page.title}>
        <TextField
          label="Title"
          value={page.title}
          onChange={(title) => change({ pages: pages.with(at, { ...page, title }) })}
        />
        <FileText key={page.file} draft={draft} path={page.file} label="Text" hint={MARKDOWN} />
        <div class="tools">
          <a class="button" href={linkTo("site", "pages")}>
            Done
          </a>
          <Button class="danger last" onClick={remove}>
            Remove
          </Button>
        </div>
      </Card>
    );
  }
  return (
    <>
      <Card title="Pages">
        <ul class="rows">
          {pages.map(({ id, title }) => (
            <li key={id}>
              <a class="line" href={linkTo("site", "pages", id)}>
                <b dir="auto">{title}</b>
              </a>
            </li>
          ))}
        </ul>
        <Form class="inline" onSubmit={() => action.run(add)}>
          <TextField label="A new page's title" placeholder="About" required value={title} onChange={setTitle} />
          <button>Add</button>
        </Form>
        <Outcome of={action} />
      </Card>
      <Links settings={settings} change={change} />
    </>
  );
}

function Links({ settings: { links = [] }, change }: SettingsProps): VNode {
  return (
    <Card title="Links">
      {links.map((link, at) => (
        <div class="inline">
          <TextField
            label="Title"
            placeholder="Support us"
            value={link.title}
            onChange={(title) => change({ links: links.with(at, { ...link, title }) })}
          />
          <TextField
            label="Address"
            placeholder="https://"
            value={link.url}
            onChange={(url) => change({ links: links.with(at, { ...link, url }) })}
          />
          <IconButton
            icon="absent"
            label="Remove this link"
            onClick={() => change({ links: links.toSpliced(at, 1) })}
          />
        </div>
      ))}
      <div class="tools">
        <Button onClick={() => change({ links: [...links, { title: "", url: "" }] })}>Add a link</Button>
      </div>
    </Card>
  );
}
