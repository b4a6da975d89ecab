// Results as text for a chat. Each ends in a link, so that a friend can play.

import { nullOn, type Game, type Pack } from "guessd-client";
import { locale } from "../language/catalogue";
import { isLink } from "../language/packs";
import { fullLinkTo } from "../place";
import { recall } from "../preferences";
import { site } from "../site";
import { isFinished, modesOf, type ProgressOf } from "./dailies";
import { call } from "./server";

const COLOUR_BLIND_EMOJI: Record<string, string> = { "🟩": "🟦", "🟨": "🟧", "🟥": "⬛", "🟢": "🔵" };

/** Gives a result the colours that the player saw. Its first line is a heading, and stays as it is. */
function inPalette(text: string): string {
  const recoloured = (row: string): string => [...row].map((emoji) => COLOUR_BLIND_EMOJI[emoji] ?? emoji).join("");
  return recall("colourBlind") ? text.replace(/\n.*/g, recoloured) : text;
}

async function resultOf(id: string): Promise<string> {
  return (await call("get", "/v1/games/{id}/share", { path: { id }, query: { language: locale() } })).text;
}

export function linkToPuzzle({ pack, preset, daily, challenge }: Game): string {
  if (daily) return fullLinkTo("daily", pack, preset, daily.date);
  return challenge ? fullLinkTo("challenge", challenge) : fullLinkTo("pack", pack);
}

/** A result names its pack. The site's name goes above it, where that is another. */
const headingOf = (pack: Pack): string[] => (site.name && site.name !== pack.name ? [site.name] : []);

export async function gameShare(pack: Pack, game: Game): Promise<string> {
  return [...headingOf(pack), inPalette(await resultOf(game.id)), linkToPuzzle(game)].join("\n");
}

/** A line for each mode that is finished on that date. */
export async function dayShare(pack: Pack, date: string, progressOf: ProgressOf): Promise<string> {
  const lines = modesOf(pack).map(async ({ id, icon }) => {
    const progress = progressOf(pack, id, date);
    if (!progress || !isFinished(progress)) return [];
    const headline = (await resultOf(progress.id).catch(nullOn("game_not_found")))?.split("\n")[0];
    if (!headline) return [];
    const mark = icon && !isLink(icon) ? `${icon} ` : "";
    return `${mark}${headline}`;
  });
  return [...headingOf(pack), ...(await Promise.all(lines)).flat(), fullLinkTo("pack", pack.id)].join("\n");
}
