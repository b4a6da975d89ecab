// The front page. With many packs it has a card for each, with one pack its modes, and with one mode it is the game.

import type { Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { loaded } from "../load";
import { modesOf, readProgress, readToday, useNewDay, type ProgressOf } from "../play/dailies";
import { lacksCode, offeredPacks } from "../play/server";
import { site } from "../site";
import { Footer } from "../ui/footer";
import { useKeptScroll, useTitle } from "../ui/screen";
import { PackCard } from "./card";
import { Hero } from "./hero";
import { todaysGameScreen } from "./todays-game";
import { readUnfinished, type Unfinished } from "./unfinished";

export async function homeScreen(stay: AbortSignal): Promise<VNode | null> {
  const packs = await offeredPacks();
  const [only] = packs;
  if (only && packs.length === 1) {
    const [mode, ...others] = modesOf(only);
    const game = mode && others.length === 0 && !lacksCode() && (await todaysGameScreen(only, mode.id, stay));
    return game || (await loaded(import("./modes"))).modesScreen(only, true);
  }
  // Today is the same date for all, and the oldest pack is sure to have it.
  const [oldest] = packs
    .filter((pack) => modesOf(pack).length)
    .sort((a, b) => a.first_daily.localeCompare(b.first_daily));
  // The cards wait for all that they show, since a late part would move the buttons under a finger.
  const [today, progressOf, unfinished] = await Promise.all([
    oldest && readToday(oldest),
    readProgress(),
    readUnfinished(),
  ]);
  return <Cards {...{ packs, oldest, today, progressOf, unfinished }} />;
}

interface CardsProps {
  packs: Pack[];
  oldest: Pack | undefined;
  today: Schemas["Daily"] | null | undefined;
  progressOf: ProgressOf;
  unfinished: Unfinished;
}

function Cards({ packs, oldest, today, progressOf, unfinished }: CardsProps): VNode {
  useTitle();
  useNewDay(oldest, today);
  useKeptScroll();
  return (
    <div class="home">
      <Hero
        title={site.name ?? t("home.heading")}
        line={site.name ? site.tagline : t("home.tagline")}
        logo={site.logo}
      />
      {lacksCode() && <p class="card">{t("daily.needsCode")}</p>}
      <div class="packs">
        {packs.length === 0 && <p class="card">{t("home.noGames")}</p>}
        {packs.map((pack) => (
          <PackCard
            key={pack.id}
            pack={pack}
            date={today?.date ?? ""}
            progressOf={progressOf}
            unfinished={unfinished}
          />
        ))}
      </div>
      <Footer packs={packs} />
    </div>
  );
}
