// A month of one mode's answers.

import type { Schemas } from "guessd-client";
import { classes, IconButton, Toggle } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api";
import { dailyModes, keyOf, modeAt, ModePicker, readGames, type DailyMode } from "../games/summaries";
import { goTo, place } from "../place";
import { Card, Title } from "../ui/layout";
import { Loaded, useLoading } from "../ui/loading";
import { addDays, dateInWords } from "../ui/words";
import { answerOf, readDates } from "./dates";
import { DayDialog } from "./day";

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

const monthAfter = (month: string, days: number): string => addDays(`${month}-15`, days).slice(0, 7);

export function CalendarScreen(): VNode {
  const loading = useLoading(() => Promise.all([readGames(), call("get", "/v1/console/status")]));
  const [, key, month] = place.value;
  return (
    <>
      <Title title="Calendar" />
      <Loaded from={loading}>
        {([games, { today }]) => {
          const modes = dailyModes(games);
          const mode = modeAt(modes, key);
          if (!mode) return <p>Publish a game first.</p>;
          const shown = month?.match(/^\d{4}-(0[1-9]|1[0-2])$/)?.[0] ?? today.slice(0, 7);
          return <Month key={keyOf(mode)} modes={modes} mode={mode} month={shown} today={today} />;
        }}
      </Loaded>
    </>
  );
}

interface MonthProps {
  modes: DailyMode[];
  mode: DailyMode;
  month: string;
  today: string;
}

function Month({ modes, mode, month, today }: MonthProps): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const [opened, setOpened] = useState("");
  const [first, last] = [`${month}-01`, addDays(`${monthAfter(month, 30)}-01`, -1)];
  const days = useLoading(() => readDates(mode, first, last, showsAll), [month, showsAll]);
  const turn = (days: number): void => goTo("calendar", keyOf(mode), monthAfter(month, days));
  const tools = (
    <>
      <IconButton icon="back" label="Earlier month" onClick={() => turn(-30)} />
      <IconButton icon="onward" label="Later month" onClick={() => turn(30)} />
    </>
  );
  const day = days.value?.find(({ date }) => date === opened);
  return (
    <Card title={dateInWords(first, { month: "long", year: "numeric" })} tools={tools}>
      <div class="pair">
        <ModePicker modes={modes} mode={mode} onChange={(key) => goTo("calendar", key, month)} />
        <Toggle label="Show the coming answers" isOn={showsAll} onChange={setShowsAll} />
      </div>
      <Loaded from={days}>
        {(all) =>
          all.length ? (
            <div class="month">
              {WEEKDAYS.map((name) => (
                <small aria-hidden="true">{name}</small>
              ))}
              {all.map((day) => (
                <Day
                  key={day.date}
                  day={showsAll || day.is_final ? day : { ...day, secrets: null }}
                  isToday={day.date === today}
                  onOpen={() => setOpened(day.date)}
                />
              ))}
            </div>
          ) : (
            <p class="muted">This month has no dailies. The first is on {dateInWords(mode.pack.first_daily)}.</p>
          )
        }
      </Loaded>
      <small>An answer that you have not chosen may move when you choose another, or publish a change.</small>
      {day && <DayDialog mode={mode} day={day} today={today} onChange={days.reload} onClose={() => setOpened("")} />}
    </Card>
  );
}

function Day({ day, isToday, onOpen }: { day: Schemas["CalendarDate"]; isToday: boolean; onOpen: () => void }): VNode {
  const weekday = new Date(day.date).getUTCDay() || 7;
  return (
    <button
      class={classes("day", isToday && "today", !day.can_change && "past")}
      style={{ "--weekday": weekday }}
      onClick={onOpen}
    >
      <time dateTime={day.date}>
        <span class="weekday">{WEEKDAYS[weekday - 1]} </span>
        {Number(day.date.slice(8))}
      </time>
      <bdi class={classes(!day.secrets && "muted")}>{answerOf(day) ?? "Hidden"}</bdi>
      {day.chosen && <small class="chosen">Chosen</small>}
    </button>
  );
}
