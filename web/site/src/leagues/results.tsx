// How a league's members did at one daily.

import type { Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { number } from "../language/formats";
import { playerName, resultWords } from "../language/people";
import { call, guessd, timeZone } from "../play/server";
import { Table } from "../ui/figures";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";

type Result = Schemas["DailyResult"];

const ORDER = ["won", "playing", "lost", "resigned", null];

function byMerit(a: Result, b: Result): number {
  const byStatus = ORDER.indexOf(a.status) - ORDER.indexOf(b.status);
  return byStatus || Number(a.assisted) - Number(b.assisted) || a.guesses - b.guesses;
}

interface LeagueResultsProps {
  pack: Pack;
  preset: string;
  date: string;
  group: string;
}

export function LeagueResults({ pack, preset, date, group }: LeagueResultsProps): VNode {
  const notice = useNotice();
  const query = { preset, group, time_zone: timeZone, limit: 1000 };
  const read = () => call("get", "/v1/packs/{pack}/dailies/{date}/results", { path: { pack: pack.id, date }, query });
  const results = useAnswer(notice, read, [preset])?.items.toSorted(byMerit);
  if (!results) return <NoticeLine notice={notice} />;
  const me = guessd.player.id;
  const rows = results.map(({ player, status, current_streak: streak, ...result }) => ({
    cells: [playerName(player, me), status ? resultWords({ ...result, status }) : t("leagues.notYet"), number(streak)],
    isOwn: player.id === me,
  }));
  return <Table headings={[t("table.player"), t("table.result"), t("stats.streak")]} rows={rows} nameAt={0} />;
}
