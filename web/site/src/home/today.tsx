// A pack's dailies: how the player did at each, how many have found today's, and the latest answer.

import { dailyKey, type Pack, type Schemas, type Value } from "guessd-client";
import type { RefObject, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { rich, t } from "../language/catalogue";
import { dayName, series } from "../language/formats";
import { spelled } from "../language/packs";
import { startDaily } from "../play/begin";
import type { DailyOutcomes } from "../play/games";
import { call, readDaily } from "../play/server";
import { Button, classes } from "../ui/controls";
import type { Notice } from "../ui/notice";

const DAY_MS = 24 * 60 * 60 * 1000;
/** How often the page looks whether today has ended. A timer for the whole day would stand still while a device sleeps. */
const DATE_CHECK_MS = 10_000;
const OUTCOME_ICONS = { won: "correct", played: "correct", lost: "absent" } as const;

interface Answer {
  date: string;
  isYesterdays: boolean;
  secrets: Value[];
}

interface News {
  preset: string;
  today: Schemas["Daily"];
  answer: Answer | null;
  outcomes: DailyOutcomes;
}

interface Props {
  pack: Pack;
  preset: string;
  outcomes: Promise<DailyOutcomes>;
  notice: Notice;
}

/** Of the latest date that is final, if anyone played it. */
async function latestAnswer(pack: string, preset: string, today: Schemas["Daily"]): Promise<Answer | null> {
  const daysBack = Math.ceil((Date.parse(today.final_at) - Date.now()) / DAY_MS);
  if (daysBack < 1 || daysBack >= today.number) return null;
  const date = new Date(Date.parse(today.date) - daysBack * DAY_MS).toJSON().slice(0, 10);
  if ((await readDaily(pack, preset, date)).everyone.played === 0) return null;
  const path = { pack, date };
  const { secrets } = await call("get", "/v1/packs/{pack}/dailies/{date}/answer", { path, query: { preset } });
  return { date, isYesterdays: daysBack === 1, secrets };
}

async function readNews(pack: string, preset: string, outcomes: Promise<DailyOutcomes>): Promise<News> {
  const today = await readDaily(pack, preset, "today");
  return { preset, today, answer: await latestAnswer(pack, preset, today).catch(() => null), outcomes: await outcomes };
}

function useHasBeenSeen(element: RefObject<HTMLElement | null>): boolean {
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver((entries) => entries.some((it) => it.isIntersecting) && setSeen(true), {
      rootMargin: "200px",
    });
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, []);
  return isSeen;
}

/** It asks the server only once it is on the screen, and leaves out whatever it cannot learn. */
export function Today({ pack, preset, outcomes, notice }: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  const isSeen = useHasBeenSeen(element);
  const [news, setNews] = useState<News | null>(null);
  const dailies = pack.presets.filter(({ rules }) => !rules.adversary);
  const hasDaily = dailies.some(({ id }) => id === preset);

  useEffect(() => {
    if (!isSeen || !hasDaily) return;
    let closesAt = 0;
    let isWanted = true;
    async function readIfOld(): Promise<void> {
      if (Date.now() < closesAt || document.hidden) return;
      const news = await readNews(pack.id, preset, outcomes).catch(() => null);
      closesAt = news ? Date.parse(news.today.closes_at) : 0;
      if (isWanted) setNews(news);
    }
    readIfOld();
    const timer = setInterval(readIfOld, DATE_CHECK_MS);
    document.addEventListener("visibilitychange", readIfOld);
    return () => {
      isWanted = false;
      clearInterval(timer);
      document.removeEventListener("visibilitychange", readIfOld);
    };
  }, [isSeen, preset]);

  return (
    <div class="today" ref={element}>
      <div class="chips">
        {dailies.map(({ id, name }) => {
          const outcome = news?.outcomes.get(dailyKey({ pack: pack.id, preset: id, daily: news.today }));
          const label = pack.presets.length > 1 ? name : t("home.today");
          return (
            <Button
              class={classes("chip", outcome)}
              icon={outcome ? OUTCOME_ICONS[outcome] : "daily"}
              aria-label={t("today.chip", { preset: label, outcome: outcome ?? "none" })}
              onClick={() => notice.attempt(() => startDaily(pack.id, { preset: id }))}
            >
              {label}
            </Button>
          );
        })}
      </div>
      <p class="muted">
        {hasDaily ? news?.preset === preset && <NewsLine pack={pack} news={news} /> : t("today.noDaily")}
      </p>
    </div>
  );
}

function NewsLine({ pack, news: { today, answer } }: { pack: Pack; news: News }): VNode {
  return (
    <>
      {t("today.found", { count: today.everyone.won })}{" "}
      {answer &&
        rich(answer.isYesterdays ? "today.yesterdaysAnswer" : "today.earlierAnswer", {
          date: dayName(answer.date),
          count: answer.secrets.length,
          answer: series(answer.secrets.map((secret) => spelled(pack, secret))),
        })}
    </>
  );
}
