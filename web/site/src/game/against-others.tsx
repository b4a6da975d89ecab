// How a daily went for everyone, and in the player's leagues.

import type { Game, Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { percent, sentences } from "../language/formats";
import { openLeagues } from "../leagues/list";
import { LeagueResults } from "../leagues/results";
import { Leaderboard } from "../panels/leaderboard";
import { linkTo } from "../place";
import { ownLeagues } from "../play/leagues";
import { readDaily } from "../play/server";
import { site } from "../site";
import { Button } from "../ui/controls";
import { Countdown } from "../ui/countdown";
import { WinsChart } from "../ui/figures";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";

/** Each league that is shown costs a request. The rest are in the "Leagues" dialog. */
const LEAGUES_SHOWN = 3;

interface Props {
  pack: Pack;
  game: Game;
  date: string;
}

export function Everyone({ pack, game, date, isOwn }: Props & { isOwn: boolean }): VNode {
  const notice = useNotice();
  const daily = useAnswer(notice, () => readDaily(pack.id, game.preset, date));
  const guesses = isOwn && game.status === "won" ? game.turns.length : undefined;
  return (
    <section class="card everyone">
      <h2>{t("everyone.title")}</h2>
      <NoticeLine notice={notice} />
      {daily && (
        <>
          <p>{totalsWords(daily.everyone, guesses)}</p>
          <WinsChart distribution={daily.everyone.distribution} marked={guesses ?? 0} />
          {site.leaderboard === "everyone" && <h3>{t("leaderboard.title")}</h3>}
          {site.leaderboard === "everyone" && <Leaderboard pack={pack} preset={game.preset} date={date} />}
          <Countdown closesAt={daily.closes_at} />
        </>
      )}
    </section>
  );
}

function totalsWords({ played, won, distribution }: Schemas["Totals"], guesses: number | undefined): string {
  if (played === 0) return t("everyone.nobody");
  const asGood = Object.entries(distribution).filter(([count]) => Number(count) <= (guesses ?? 0));
  const worse = played - asGood.reduce((sum, [, wins]) => sum + wins, 0);
  // Rounded down, so that it never claims 100%.
  const share = Math.floor((100 * worse) / played) / 100;
  const isAhead = guesses !== undefined && share > 0;
  return sentences(t("everyone.totals", { played, won }), isAhead && t("everyone.better", { share: percent(share) }));
}

export function OwnLeagues({ pack, game: { preset }, date }: Props): VNode {
  const notice = useNotice();
  const leagues = useAnswer(notice, ownLeagues);
  return (
    <section class="card">
      <h2>{t("leagues.title")}</h2>
      <NoticeLine notice={notice} />
      {leagues?.length === 0 && <p class="muted">{t("leagues.about")}</p>}
      {leagues?.slice(0, LEAGUES_SHOWN).map(({ label, name }) => (
        <div class="stack" key={label}>
          <h3>
            <a href={linkTo("league", label, pack.id, preset)}>{name}</a>
          </h3>
          <LeagueResults pack={pack} preset={preset} date={date} group={label} />
        </div>
      ))}
      {leagues && (
        <Button onClick={() => openLeagues(pack, preset)}>{t(leagues.length ? "leagues.all" : "leagues.start")}</Button>
      )}
    </section>
  );
}
