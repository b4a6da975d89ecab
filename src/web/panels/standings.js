// Who leads a preset's dailies this week, this month and this year.

/** @import { Pack, Schemas } from "../types.js" */
import { call, timeZone } from "../api.js";
import { openDialog } from "../dialog.js";
import { field, fill, h, select } from "../dom.js";
import { attempt, noticeLine } from "../notice.js";
import { ownId } from "../play/player.js";
import { nullOn } from "../refusals.js";
import { number, presetName } from "../words.js";
import { PLACES_SHOWN, places } from "./daily.js";

/** @param {Pack} pack @param {string} preset */
export function openStandings(pack, preset) {
  const [notice, shown] = [noticeLine(), h("div", "stack")];
  const periods = select([["week", "This week"], ["month", "This month"], ["year", "This year"]], "month");

  async function read() {
    const period = /** @type {Schemas["Period"]} */ (periods.value);
    const [path, query] = [{ pack: pack.id }, { preset, period, time_zone: timeZone }];
    const [{ items }, own] = await Promise.all([
      call("get", "/v1/packs/{pack}/standings", { path, query: { ...query, limit: PLACES_SHOWN } }),
      (await ownId()) ? call("get", "/v1/packs/{pack}/standings/me", { path, query }).catch(nullOn("unauthorized")) : null,
    ]);
    if (period === periods.value) fill(shown, ...places(items, own, ["Won", "Guesses"], ({ won, guesses }) => [number(won), number(guesses)]));
  }

  function refresh() {
    fill(shown);
    attempt(notice, read, {});
  }

  periods.addEventListener("change", refresh);
  openDialog("Standings", h("p", "muted", `${pack.name}, ${presetName(pack, preset)}: most dailies won, and then fewest guesses.`), field("Period", periods), notice, shown);
  refresh();
}
