// A calendar of one mode's past dailies, with what the player won and lost.

import type { Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { locale, t } from "../language/catalogue";
import { dayName, number } from "../language/formats";
import { ModeSelect } from "../panels/mode-select";
import { linkTo } from "../place";
import { startDaily } from "../play/begin";
import { latestPlayable, modesOf, readProgress, type Progress, type ProgressOf } from "../play/dailies";
import { asPlayer, call, lacksCode, readDaily, readPack } from "../play/server";
import "../styles/archive.css";
import { Button, classes } from "../ui/controls";
import { confirmed } from "../ui/dialog";
import { StateIcon } from "../ui/mode";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";
import { CardScreen } from "../ui/screen";

/** Each is `YYYY-MM-DD`, which sorts as text. `month` counts from 0, and both it and `day` may run over. */
const dateOf = (year: number, month: number, day: number): string =>
  new Date(Date.UTC(year, month, day)).toJSON().slice(0, 10);

/** A Sunday. */
const SOME_WEEK = [2023, 0, 1] as const;

/** From 0 for Sunday. Monday, where the browser does not know. */
function firstWeekday(): number {
  const place: { getWeekInfo?: () => { firstDay: number }; weekInfo?: { firstDay: number } } = Object(
    new Intl.Locale(locale()),
  );
  return ((place.getWeekInfo?.() ?? place.weekInfo)?.firstDay ?? 1) % 7;
}

interface Props {
  pack: Pack;
  preset: string;
  /** `YYYY-MM`. */
  month: string;
  today: Schemas["Daily"];
  recent: ProgressOf;
}

export async function archiveScreen(id: string, preset: string, month: string): Promise<VNode> {
  const [pack, today, recent] = await Promise.all([readPack(id), readDaily(id, preset, "today"), readProgress()]);
  const isMonth = /^\d{4}-(0[1-9]|1[0-2])$/.test(month);
  return (
    <Archive
      pack={pack}
      preset={preset}
      month={isMonth ? month : today.date.slice(0, 7)}
      today={today}
      recent={recent}
    />
  );
}

async function readHistory(
  pack: string,
  preset: string,
  from: string,
  to: string,
): Promise<Schemas["FinishedDaily"][]> {
  const history = await asPlayer(() => call("get", "/v1/players/me/dailies", { query: { pack, preset, from, to } }));
  return history?.items ?? [];
}

function Archive({ pack, today, recent, ...first }: Props): VNode {
  const notice = useNotice();
  const [{ preset, month }, setShown] = useState(first);
  const [year = 0, monthNumber = 0] = month.split("-").map(Number);
  const day = (at: number, months = 0): string => dateOf(year, monthNumber - 1 + months, at);
  const [firstDate, lastDate] = [day(1), day(0, 1)];
  const history = useAnswer(notice, () => readHistory(pack.id, preset, firstDate, lastDate), [preset, month]);

  /** The link follows, so that Back from a game finds the same month. */
  function show(preset: string, month: string): void {
    window.history.replaceState(null, "", linkTo("archive", pack.id, preset, month));
    setShown({ preset, month });
  }

  function stateOf(date: string): Progress["state"] | undefined {
    const status = history?.find((past) => past.date === date)?.status;
    return status ? (status === "won" ? "won" : "lost") : recent(pack, preset, date)?.state;
  }

  async function play(date: string): Promise<void> {
    // A finished game is shown for as long as it lasts. After that the date gives a new one.
    const isReplay = stateOf(date) && !recent(pack, preset, date);
    const question = { title: t("end.playAgain"), consequence: t("archive.replay"), yes: t("home.play") };
    if (!isReplay || (await confirmed(question))) notice.attempt(() => startDaily(pack.id, { preset, date }));
  }

  const weekday = firstWeekday();
  const blanks = (new Date(firstDate).getUTCDay() - weekday + 7) % 7;
  const dates = Array.from({ length: new Date(lastDate).getUTCDate() }, (_, at) => day(at + 1));
  const weekdays = Array.from({ length: 7 }, (_, at) =>
    dateOf(SOME_WEEK[0], SOME_WEEK[1], SOME_WEEK[2] + weekday + at),
  );

  return (
    <CardScreen title={t("archive.heading", { pack: pack.name })}>
      <ModeSelect presets={modesOf(pack)} value={preset} onChange={(preset) => show(preset, month)} />
      <div class="heading months">
        <Button
          class="icon"
          icon="back"
          aria-label={t("archive.earlier")}
          disabled={firstDate <= pack.first_daily}
          onClick={() => show(preset, day(1, -1).slice(0, 7))}
        />
        <h2 aria-live="polite">{dayName(firstDate, { month: "long", year: "numeric" })}</h2>
        <Button
          class="icon"
          icon="onward"
          aria-label={t("archive.later")}
          disabled={lastDate >= today.date}
          onClick={() => show(preset, day(1, 1).slice(0, 7))}
        />
      </div>
      <div class="calendar">
        {weekdays.map((date) => (
          <small aria-hidden="true">{dayName(date, { weekday: "narrow" })}</small>
        ))}
        {dates.map((date, at) => {
          const state = stateOf(date);
          return (
            <Button
              key={date}
              class={classes(state && `is-${state}`)}
              style={{ gridColumnStart: at === 0 ? String(blanks + 1) : "auto" }}
              disabled={date < pack.first_daily || date > latestPlayable(pack, preset, today)}
              aria-current={date === today.date ? "date" : undefined}
              aria-label={t("today.chip", { preset: dayName(date), state: state ?? "none" })}
              onClick={() => play(date)}
            >
              {number(at + 1)}
              {state && <StateIcon state={state} />}
            </Button>
          );
        })}
      </div>
      <NoticeLine notice={notice} />
      {lacksCode() && <p>{t("daily.needsCode")}</p>}
      <small>{t("archive.note")}</small>
    </CardScreen>
  );
}
