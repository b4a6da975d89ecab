// What site.toml says. docs/reference/sites.md has each key.

import type { Schemas } from "guessd-client";
import type { Part } from "../drafts/edit";
import { changeToml, readToml } from "../drafts/toml";

export const MANIFEST = "site.toml";

export interface Settings {
  name?: string;
  tagline?: string;
  url?: string;
  language?: string;
  daily_zone?: string;
  logo?: string;
  icon?: string;
  preview?: string;
  background?: string;
  accent?: string;
  theme?: Schemas["Theme"];
  stylesheet?: string;
  packs?: string[];
  embed?: string[];
  leaderboard?: Schemas["Audience"] | "";
  pages?: Schemas["SitePage"][];
  links?: Schemas["SiteLink"][];
}

export const SETTINGS: Part<Settings> = {
  path: MANIFEST,
  key: "settings",
  read: readToml,
  write: (text, settings) => changeToml(text, () => settings),
};

export interface SettingsProps {
  settings: Settings;
  change: (fields: Settings) => void;
}
