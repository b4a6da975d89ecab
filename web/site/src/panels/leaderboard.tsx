// A daily's leaderboard, and the standings behind it.

import type { Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { duration, number } from "../language/formats";
import { presetName } from "../language/packs";
import { playerName } from "../language/people";
import { redraw } from "../place";
import { asPlayer, call, readDaily, timeZone } from "../play/server";
import { Button, Field, Select } from "../ui/controls";
import { Dialog, openDialog } from "../ui/dialog";
import { Table } from "../ui/figures";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";
import { NameForm } from "./name";

const PLACES_SHOWN = 10;
const PERIODS = ["week", "month", "year", "all"] as const;

export function Leaderboard({ pack, preset, date }: { pack: Pack; preset: string; date: string }): VNode {
  const notice = useNotice();
  const path = { pack: pack.id, date };
  const query = { preset, time_zone: timeZone };
  const answers = useAnswer(notice, () =>
    Promise.all([
      readDaily(pack.id, preset, date),
      call("get", "/v1/packs/{pack}/dailies/{date}/leaderboard", { path, query: { ...query, limit: PLACES_SHOWN } }),
      asPlayer(() => call("get", "/v1/packs/{pack}/dailies/{date}/leaderboard/me", { path, query })),
    ]),
  );
  if (!answers) return <NoticeLine notice={notice} />;
  const [daily, { items }, own] = answers;
  const { played, won } = daily;
  return (
    <div class="stack">
      <p class="muted">
        {t("leaderboard.totals", { preset: presetName(pack, preset), number: daily.number, played, won })}
      </p>
      <Places
        best={items}
        own={own}
        headings={[t("table.guesses"), t("table.time")]}
        cellsOf={({ guesses, seconds }) => [number(guesses), duration(seconds)]}
      />
      {won > items.length && items.length < PLACES_SHOWN && <small>{t("leaderboard.unranked")}</small>}
      {own?.entry?.player.name === null && <NameForm label={t("name.forThisBoard")} onSaved={redraw} />}
      <Button onClick={() => openStandings(pack, preset)}>{t("standings.title")}</Button>
    </div>
  );
}

function openStandings(pack: Pack, preset: string): void {
  openDialog(
    <Dialog title={t("standings.title")}>
      <Standings pack={pack} preset={preset} />
    </Dialog>,
  );
}

/** Of one group, or else of everyone. */
export function Standings({ pack, preset, group }: { pack: Pack; preset: string; group?: string }): VNode {
  const notice = useNotice();
  const [period, setPeriod] = useState<Schemas["Period"]>("month");
  const path = { pack: pack.id };
  const query = { preset, period, group, time_zone: timeZone };
  const read = () =>
    Promise.all([
      call("get", "/v1/packs/{pack}/standings", { path, query: { ...query, limit: group ? undefined : PLACES_SHOWN } }),
      asPlayer(() => call("get", "/v1/packs/{pack}/standings/me", { path, query })),
    ]);
  const answers = useAnswer(notice, read, [preset, period]);
  return (
    <div class="stack">
      <p class="muted">{t("standings.about", { pack: pack.name, preset: presetName(pack, preset) })}</p>
      <Field label={t("standings.period")}>
        <Select options={PERIODS.map((id) => [id, t(`standings.${id}`)])} value={period} onChange={setPeriod} />
      </Field>
      <NoticeLine notice={notice} />
      {answers && (
        <Places
          best={answers[0].items}
          own={answers[1]}
          headings={[t("stats.won"), t("table.guesses")]}
          cellsOf={({ won, guesses }) => [number(won), number(guesses)]}
        />
      )}
    </div>
  );
}

interface PlacesProps<Place> {
  best: Place[];
  own: { entry: Place | null; of: number } | null;
  headings: string[];
  cellsOf: (place: Place) => string[];
}

/** The best places and the player's own, wherever that is. */
function Places<Place extends { rank: number; player: Schemas["RankedPlayer"] }>(props: PlacesProps<Place>): VNode {
  const { best, own, headings, cellsOf } = props;
  const id = own?.entry?.player.id ?? null;
  const all = own?.entry && !best.some(({ player }) => player.id === id) ? [...best, own.entry] : best;
  const rows = all.map((place) => ({
    cells: [number(place.rank), playerName(place.player, id), ...cellsOf(place)],
    isOwn: place.player.id === id,
  }));
  if (rows.length === 0) return <p>{t("leaderboard.empty")}</p>;
  return (
    <>
      <Table headings={[t("table.rank"), t("table.player"), ...headings]} rows={rows} />
      {own?.entry && <p>{t("leaderboard.ownPlace", { rank: own.entry.rank, of: own.of })}</p>}
    </>
  );
}
