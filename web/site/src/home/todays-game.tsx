// The front page of a site with one mode, which is today's game.

import { nullOn, type Game, type Pack, type Schemas } from "guessd-client";
import type { VNode } from "preact";
import type { OpenBoard, PlaySetup } from "../game/play";
import { openTable, Table } from "../game/table";
import { startDaily } from "../play/begin";
import { readProgress, readToday, useNewDay } from "../play/dailies";
import { call, readGame, readPack, timeZone } from "../play/server";

/** Null where there is no daily for this visitor. The mode's own button then says why. */
export async function todaysGameScreen(pack: Pack, preset: string, stay: AbortSignal): Promise<VNode | null> {
  const [today, progressOf] = await Promise.all([readToday(pack), readProgress()]);
  if (!today) return null;
  const begun = progressOf(pack, preset, today.date);
  const own = begun && (await readGame(begun.id).catch(nullOn("game_not_found")));
  const game = own || (await previewOf(pack, preset));
  if (!game) return null;

  const begin: PlaySetup["begin"] = (playOn) => startDaily(pack.id, { preset, date: today.date }, playOn);
  const itsPack = game.revision === pack.revision ? pack : await readPack(pack.id, game.revision);
  const table = await openTable({ pack: itsPack, game, isOwn: true, stay, begin: own ? undefined : begin });
  return <TodaysGame table={table} today={today} />;
}

/** Today's game with no player, so that only looking at the page neither makes a player nor uses up their daily. */
function previewOf(pack: Pack, preset: string): Promise<Game | null> {
  const body = { pack: pack.id, preset, daily: "today", time_zone: timeZone };
  return call("post", "/v1/games", { body, token: "" }).catch(nullOn("unauthorized", "forbidden", "rate_limited"));
}

function TodaysGame({ table, today }: { table: OpenBoard; today: Schemas["Daily"] }): VNode {
  const { isPlayable, isPreview } = table.play.state.value;
  // A game that is under way at midnight is left to be finished.
  useNewDay(isPlayable && !isPreview ? undefined : table.play.pack, today);
  return <Table {...table} />;
}
