// A pack's own page: a large button for each mode, with all there is to know of it today.

import type { Pack, Schemas, Value } from "guessd-client";
import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { rich, t } from "../language/catalogue";
import { dayName, facts, series } from "../language/formats";
import { spelled, summary } from "../language/packs";
import { loaded } from "../load";
import { openStats } from "../panels/open";
import { linkTo } from "../place";
import { startDaily } from "../play/begin";
import {
  DAY_MS,
  isFinished,
  latestFinalDate,
  modesOf,
  readProgress,
  readToday,
  useNewDay,
  type Progress,
  type ProgressOf,
} from "../play/dailies";
import { hasPractice } from "../play/games";
import { call, guessd, lacksCode, readDaily } from "../play/server";
import { site } from "../site";
import "../styles/modes.css";
import { Button, classes } from "../ui/controls";
import { Countdown } from "../ui/countdown";
import { Footer } from "../ui/footer";
import { Icon } from "../ui/icon";
import { ModeIcon, StateIcon } from "../ui/mode";
import { NoticeLine, useNotice, type Notice } from "../ui/notice";
import { useKeptScroll, useTitle } from "../ui/screen";
import { Hero } from "./hero";
import { readUnfinished, UnfinishedLinks, type Unfinished } from "./unfinished";

interface Mode {
  preset: Schemas["Preset"];
  /** Null before the pack's first daily. */
  today: Schemas["Daily"] | null;
  streak: number;
}

interface Props {
  pack: Pack;
  isFrontPage: boolean;
  modes: Mode[];
  progressOf: ProgressOf;
  unfinished: Unfinished;
  share: VNode | false;
}

export async function modesScreen(pack: Pack, isFrontPage: boolean): Promise<VNode> {
  const presets = modesOf(pack);
  const [todays, stats, progressOf, unfinished] = await Promise.all([
    Promise.all(presets.map(({ id }) => readToday(pack, id))),
    guessd.player.stats().catch(() => []),
    readProgress(),
    readUnfinished(),
  ]);
  const modes = presets.map((preset, at) => {
    const own = stats.find((it) => it.is_daily && it.pack === pack.id && it.preset === preset.id);
    return { preset, today: todays[at] ?? null, streak: own?.current_streak ?? 0 };
  });
  const date = todays[0]?.date ?? "";
  const finished = presets.filter(({ id }) => isFinished(progressOf(pack, id, date))).length;
  const sharing = finished > 0 && (await loaded(import("../panels/day-share")));
  const share = sharing && <sharing.DayShare {...{ pack, date, progressOf }} isMain={finished === presets.length} />;
  return <Modes {...{ pack, isFrontPage, modes, progressOf, unfinished, share }} />;
}

function Modes({ pack, isFrontPage, modes, progressOf, unfinished, share }: Props): VNode {
  const notice = useNotice();
  const [first] = modes;
  const today = first?.today;
  const progress = modes.map(({ preset }) => progressOf(pack, preset.id, today?.date ?? ""));
  const next = progress.findIndex((it) => !isFinished(it) && !lacksCode());
  const isSite = isFrontPage && !!site.name;
  const openLeagues = async (preset: string): Promise<void> =>
    (await loaded(import("../leagues/list"))).openLeagues(pack, preset);

  useTitle(isFrontPage ? undefined : pack.name);
  useNewDay(pack, today);
  useKeptScroll();
  return (
    <div class="home">
      <Hero
        title={(isSite && site.name) || pack.name}
        line={(isSite && site.tagline) || pack.description}
        logo={isSite ? site.logo : null}
      />
      <section class="today" aria-label={pack.name}>
        {first && (
          <p class="date">
            {today
              ? facts(t("daily.number", { number: today.number }), dayName(today.date))
              : t("today.opensOn", { date: dayName(pack.first_daily) })}
          </p>
        )}
        {first && lacksCode() && <p>{t("daily.needsCode")}</p>}
        <div class="modes">
          {modes.map((mode, at) => (
            <ModeButton pack={pack} mode={mode} progress={progress[at]} isNext={at === next} notice={notice} />
          ))}
        </div>
        <NoticeLine notice={notice} />
        {share}
        {today && <Countdown closesAt={today.closes_at} />}
        <UnfinishedLinks pack={pack} unfinished={unfinished} date={today?.date} />
        <nav class="further" aria-label={t("home.more")}>
          {first && today && (
            <>
              <a class="button" href={linkTo("archive", pack.id, first.preset.id)}>
                <Icon name="daily" />
                {t("archive.title")}
              </a>
              <Button icon="board" onClick={() => notice.attempt(() => openLeagues(first.preset.id))}>
                {t("leagues.title")}
              </Button>
              <Button icon="stats" onClick={() => notice.attempt(() => openStats(pack, first.preset.id))}>
                {t("stats.open")}
              </Button>
            </>
          )}
          {hasPractice(pack) && (
            <a class="button" href={linkTo("practice", pack.id)}>
              <Icon name="friends" />
              {t("practice.title")}
            </a>
          )}
        </nav>
      </section>
      <Footer packs={[pack]} />
    </div>
  );
}

interface ModeProps {
  pack: Pack;
  mode: Mode;
  progress: Progress | undefined;
  isNext: boolean;
  notice: Notice;
}

function ModeButton({ pack, mode: { preset, today, streak }, progress, isNext, notice }: ModeProps): VNode {
  const id = useId();
  const state = progress?.state;
  return (
    <Button
      class={classes("mode", isNext && "next", state && `is-${state}`)}
      disabled={!today || lacksCode()}
      aria-label={t("today.chip", { preset: preset.name, state: state ?? "none" })}
      aria-describedby={id}
      onClick={() => notice.attempt(() => startDaily(pack.id, { preset: preset.id }))}
    >
      <ModeIcon preset={preset} />
      <b dir="auto">{preset.name}</b>
      <span class="state">
        {state && <StateIcon state={state} />}
        {t(`today.${state ?? "play"}`, { count: progress?.guesses ?? 0 })}
      </span>
      <span class="about" id={id}>
        <span dir="auto">{preset.description ?? summary(pack, preset.id, preset.rules)}</span>
        {today && (
          <small>
            {streak > 0 && <em>{t("today.streak", { count: streak })} </em>}
            {t("today.found", { count: today.everyone.won })}{" "}
            <LatestAnswer pack={pack} preset={preset.id} today={today} />
          </small>
        )}
      </span>
    </Button>
  );
}

interface Answer {
  date: string;
  isYesterdays: boolean;
  secrets: Value[];
}

/** The answer of the latest date that is final, if anyone played that daily. */
async function latestAnswer(pack: string, preset: string, today: Schemas["Daily"]): Promise<Answer | null> {
  const date = latestFinalDate(today);
  const daysBack = (Date.parse(today.date) - Date.parse(date)) / DAY_MS;
  if (daysBack >= today.number || Date.parse(today.final_at) <= Date.now()) return null;
  if ((await readDaily(pack, preset, date)).everyone.played === 0) return null;
  const { secrets } = await call("get", "/v1/packs/{pack}/dailies/{date}/answer", {
    path: { pack, date },
    query: { preset },
  });
  return { date, isYesterdays: daysBack === 1, secrets };
}

function LatestAnswer({ pack, preset, today }: { pack: Pack; preset: string; today: Schemas["Daily"] }): VNode | null {
  const [answer, setAnswer] = useState<Answer | null>(null);
  useEffect(() => void latestAnswer(pack.id, preset, today).then(setAnswer, () => null), []);
  if (!answer) return null;
  const values = {
    date: dayName(answer.date, { month: "long", day: "numeric" }),
    count: answer.secrets.length,
    answer: series(answer.secrets.map((secret) => spelled(pack, secret))),
  };
  return <>{rich(answer.isYesterdays ? "today.yesterdaysAnswer" : "today.earlierAnswer", values)}</>;
}
