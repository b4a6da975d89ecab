// The modes that a game can be given with one press.

import type { Schemas } from "guessd-client";
import { LOCATION } from "../entries/columns";
import { presetsOf, type Clue, type Manifest } from "../games/manifest";

type Rules = Schemas["RuleChanges"];

export interface Template {
  name: string;
  icon: string;
  description: string;
  /** What a game must have, as the end of a sentence. */
  needs?: string;
  /** Null where the game lacks what the template needs. `headings` are those of entries.csv. */
  rules: (manifest: Manifest, headings: string[]) => Rules | null;
}

export const CLIP_SECONDS = [1, 2, 4, 7, 11, 16];
/** As many as fit a phone. */
const MAX_HINTS = 8;

/** The rules of a mode with one clue of this type. A clue that no mode uses yet is preferred. */
function onClue(type: Clue["type"], growth: Partial<Schemas["ClueRule"]>): Template["rules"] {
  return (manifest) => {
    const used = presetsOf(manifest).flatMap(({ rules }) => rules?.clues?.map(({ key }) => key) ?? []);
    const fit = manifest.clues?.filter((clue) => clue.type === type) ?? [];
    const clue = fit.find(({ key }) => !used.includes(key)) ?? fit[0];
    return clue ? { attributes: [], clues: [{ key: clue.key, after: 0, ...growth }], max_guesses: 6 } : null;
  };
}

const CATALOG: Template[] = [
  {
    name: "Attributes",
    icon: "🎯",
    description: "Every guess shows how close you are.",
    needs: "a column of hints",
    rules: ({ attributes = [] }) =>
      attributes.length ? { attributes: attributes.slice(0, MAX_HINTS).map(({ key }) => key), unlimited: true } : null,
  },
  {
    name: "Quote",
    icon: "💬",
    description: "One line is your only clue.",
    needs: "a column of quotes",
    rules: onClue("text", {}),
  },
  {
    name: "Picture",
    icon: "🖼️",
    description: "Every guess uncovers more of the picture.",
    needs: "a secret picture for each entry",
    rules: onClue("image", { effect: "tiles" }),
  },
  {
    name: "Zoom",
    icon: "🔍",
    description: "A close-up, which widens with every guess.",
    needs: "a secret picture for each entry",
    rules: onClue("image", { effect: "zoom" }),
  },
  {
    name: "Sound",
    icon: "🔊",
    description: "One second of sound, and then more.",
    needs: "a sound for each entry",
    rules: onClue("audio", { seconds: CLIP_SECONDS }),
  },
  {
    name: "Map",
    icon: "🧭",
    description: "Every guess shows how far off it is, and which way.",
    needs: "a latitude and a longitude",
    rules: (_, headings) =>
      LOCATION.every((it) => headings.includes(it)) ? { attributes: [], distance: true, max_guesses: 6 } : null,
  },
];

const ROWS: Template[] = [
  { name: "Classic", icon: "🟩", description: "Six guesses to find it.", rules: () => ({ max_guesses: 6 }) },
  {
    name: "Hard",
    icon: "🔥",
    description: "Every hint must be used.",
    rules: () => ({ feedback: "slots", mode: "hard", max_guesses: 6 }),
  },
  {
    name: "Four at once",
    icon: "🧩",
    description: "Each guess is played on four boards.",
    rules: () => ({ boards: 4, max_guesses: 9 }),
  },
];

export const templatesFor = ({ kind }: Manifest): Template[] => (kind === "catalog" ? CATALOG : ROWS);

/** Gives each mode that the importer made the icon and the description of the template that it is like. */
export function withIcons(manifest: Manifest): Manifest {
  function likeOf({ clues, distance }: Rules): string {
    const clue = clues?.[0];
    const type = manifest.clues?.find(({ key }) => key === clue?.key)?.type;
    if (type === "image") return clue?.effect === "zoom" ? "Zoom" : "Picture";
    return type ? { text: "Quote", audio: "Sound" }[type] : distance ? "Map" : "Attributes";
  }
  const presets = presetsOf(manifest).map((preset) => {
    const { icon, description } = CATALOG.find(({ name }) => name === likeOf(preset.rules ?? {})) ?? {};
    return { icon, description, ...preset };
  });
  return manifest.kind === "catalog" ? { ...manifest, presets } : manifest;
}
