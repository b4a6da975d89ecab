// The site's settings, but for its pages and links.

import { deviceZone, type Schemas } from "guessd-client";
import { Button, IconButton, Toggle } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { ROOT } from "../api";
import type { Draft } from "../drafts/draft";
import { MediaField } from "../drafts/media";
import { PICTURES } from "../drafts/upload";
import { isOwn, titleOf } from "../games/summaries";
import { ActionButton, Outcome, useAction } from "../ui/action";
import { SelectField, TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { movedUp, toggled } from "../ui/lists";
import { FileText } from "./autosave";
import type { SettingsProps } from "./settings";

type FormProps = SettingsProps & { draft: Draft };

const USUAL_ACCENT = "#5b45d6";
const STYLESHEET = "extra.css";

const text = ({ settings, change }: FormProps, key: "name" | "tagline" | "url" | "language" | "daily_zone") => ({
  value: settings[key],
  onChange: (typed: string) => change({ [key]: typed }),
});

const picture = ({ draft, settings, change }: FormProps, key: "logo" | "icon" | "preview" | "background") => ({
  draft,
  accept: `${PICTURES},.ico`,
  paths: settings[key] ? [settings[key]] : [],
  onChange: ([path]: string[]) => change({ [key]: path }),
});

export function Basics(props: FormProps & { games: Schemas["DraftSummary"][] }): VNode {
  const { settings, change } = props;
  const served = props.games.filter(({ pack }) => pack);
  const offered = settings.packs ?? served.map(({ id }) => id);
  const ids = [...new Set([...offered, ...served.map(({ id }) => id)])];
  const own = served.filter(isOwn).map(({ id }) => id);
  /** Whoever names a site for their own games hardly wants the built-in ones on it. */
  function rename(name: string): void {
    const isFirstName = !settings.name && !settings.packs && own.length > 0;
    change(isFirstName ? { name, packs: own } : { name });
  }
  return (
    <>
      <Card title="Name">
        <TextField label="The site's name" placeholder="Beastdle" value={settings.name} onChange={rename} />
        <TextField label="Tagline" placeholder="A new animal every day" {...text(props, "tagline")} />
      </Card>
      <Card title="Games on the front page">
        <ul class="rows">
          {ids.map((id, at) => {
            const game = served.find((game) => game.id === id);
            const label = game ? titleOf(game) : `${id} (not published)`;
            return (
              <li key={id} class="heading">
                <Toggle
                  label={label}
                  isOn={offered.includes(id)}
                  onChange={(isOn) => change({ packs: toggled(offered, id, isOn) })}
                />
                {at > 0 && at < offered.length && (
                  <IconButton
                    icon="higher"
                    label={`Move ${label} up`}
                    onClick={() => change({ packs: movedUp(offered, at) })}
                  />
                )}
              </li>
            );
          })}
        </ul>
      </Card>
      <Card title="Playing">
        <TextField
          label="Time zone of the dailies"
          placeholder="Each player's own"
          hint={`They change at midnight there. Yours is ${deviceZone()}.`}
          suggestions={Intl.supportedValuesOf("timeZone")}
          {...text(props, "daily_zone")}
        />
        <TextField
          label="Language"
          placeholder="en"
          hint="For players whose own language the page does not have."
          {...text(props, "language")}
        />
        <SelectField
          label="Leaderboards show"
          options={[
            ["", "The default"],
            ["friends", "A player's friends"],
            ["everyone", "Everyone, cheats too"],
          ]}
          value={settings.leaderboard ?? ""}
          onChange={(leaderboard) => change({ leaderboard })}
        />
      </Card>
    </>
  );
}

export function Looks(props: FormProps): VNode {
  const { draft, settings, change } = props;
  const action = useAction();
  async function addStylesheet(): Promise<void> {
    await draft.edit(STYLESHEET, (css) => css || ":root {\n  /* --page: light-dark(#eef6ee, #0c1f17); */\n}\n");
    change({ stylesheet: STYLESHEET });
  }
  return (
    <>
      <Card title="Colours">
        <div class="pair">
          <TextField
            label="Accent"
            hint="It is made darker or lighter where text on it would be hard to read."
            type="color"
            value={settings.accent ?? USUAL_ACCENT}
            onChange={(accent) => change({ accent })}
          />
          {settings.accent && <Button onClick={() => change({ accent: undefined })}>Reset</Button>}
          <SelectField
            label="Theme"
            options={[
              ["auto", "The player's own"],
              ["light", "Light"],
              ["dark", "Dark"],
            ]}
            value={settings.theme ?? "auto"}
            onChange={(theme) => change({ theme })}
          />
        </div>
      </Card>
      <Card title="Pictures">
        <MediaField label="Logo" {...picture(props, "logo")} />
        <MediaField label="Icon, for the browser's tab and a phone's home screen" {...picture(props, "icon")} />
        <MediaField label="Background" {...picture(props, "background")} />
      </Card>
      <Card title="Your own styles">
        {settings.stylesheet && (
          <FileText
            draft={draft}
            path={settings.stylesheet}
            label="CSS"
            hint="Add any fonts and pictures that it uses under Files."
          />
        )}
        <div class="tools">
          {settings.stylesheet ? (
            <Button onClick={() => change({ stylesheet: undefined })}>Turn the styles off</Button>
          ) : (
            <ActionButton action={action} does={addStylesheet}>
              Write CSS
            </ActionButton>
          )}
          <Outcome of={action} />
        </div>
      </Card>
    </>
  );
}

export function Sharing(props: FormProps): VNode {
  const { settings, change } = props;
  const { embed = [] } = settings;
  return (
    <>
      <Card title="Links to your site">
        <TextField
          label="Its address"
          placeholder="https://beastdle.example"
          hint="Shared results link to it."
          suggestions={[ROOT.href.slice(0, -1)]}
          {...text(props, "url")}
        />
        <MediaField
          label="The picture under a link in a chat: a PNG or a JPEG of about 1200 by 630"
          {...picture(props, "preview")}
        />
      </Card>
      <Card title="Sites that may show yours in a frame">
        {embed.map((origin, at) => (
          <div class="inline">
            <TextField
              label="Address"
              placeholder="https://blog.example"
              value={origin}
              onChange={(it) => change({ embed: embed.with(at, it) })}
            />
            <IconButton
              icon="absent"
              label="Remove this site"
              onClick={() => change({ embed: embed.toSpliced(at, 1) })}
            />
          </div>
        ))}
        <div class="tools">
          <Button onClick={() => change({ embed: [...embed, ""] })}>Add a site</Button>
        </div>
      </Card>
    </>
  );
}
