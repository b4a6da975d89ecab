// How the site is going.

import type { Schemas } from "guessd-client";
import { Select } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api";
import { NewGame } from "../games/list";
import { dailyModes, isOwn, readGames } from "../games/summaries";
import { Notices } from "../server/notices";
import { Card, Title } from "../ui/layout";
import { Loaded, useLoading } from "../ui/loading";
import { addDays, dateInWords, figure } from "../ui/words";
import { Results } from "./results";

const SPANS: [number, string][] = [
  [30, "Last 30 days"],
  [90, "Last 90 days"],
  [365, "Last year"],
];

const IS_ON_THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

export function OverviewScreen(): VNode {
  const [days, setDays] = useState(30);
  const loading = useLoading(() => Promise.all([call("get", "/v1/console/status"), readGames()]));
  return (
    <>
      <Title title="Overview" tools={<Select aria-label="Span" options={SPANS} value={days} onChange={setDays} />} />
      <Loaded from={loading}>
        {([{ notices, today }, games]) => (
          <>
            <Notices notices={notices} />
            {!games.some(isOwn) && <NewGame taken={games.map(({ id }) => id)} />}
            {games.some(isOwn) && IS_ON_THIS_COMPUTER && (
              <p class="banner">
                guessd runs on this computer, so only you can open the site. To let others play, follow “Go public” in
                guessd's manual. A backup takes all your work along.
              </p>
            )}
            <Activity from={addDays(today, 1 - days)} to={today} />
            <Results modes={dailyModes(games)} from={addDays(today, 1 - days)} to={today} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Activity(query: { from: string; to: string }): VNode {
  const activity = useLoading(() => call("get", "/v1/console/activity", { query }), [query]);
  return (
    <Loaded from={activity}>
      {({ items }) => (
        <div class="pair">
          <Chart title="Players a day" days={items} of="players" />
          <Chart title="Games a day" days={items} of="games" />
        </div>
      )}
    </Loaded>
  );
}

function Chart({ title, days, of }: { title: string; days: Schemas["DayActivity"][]; of: "players" | "games" }): VNode {
  const [pointed, setPointed] = useState<Schemas["DayActivity"]>();
  const most = Math.max(...days.map((day) => day[of]));
  const shown = pointed ?? days.at(-1);
  const short = (date = ""): string => dateInWords(date, { day: "numeric", month: "short" });
  return (
    <Card title={title}>
      <p>
        <b class="large">{figure(shown?.[of] ?? 0)}</b> <small>{pointed ? `on ${short(pointed.date)}` : "today"}</small>
      </p>
      <div
        class="bars"
        role="img"
        aria-label={`At most ${figure(most)} in a day`}
        onPointerLeave={() => setPointed(undefined)}
      >
        {days.map((day) => (
          <span key={day.date} style={{ "--share": day[of] / (most || 1) }} onPointerEnter={() => setPointed(day)} />
        ))}
      </div>
      <div class="heading">
        <small>{short(days[0]?.date)}</small>
        <small>Best day: {figure(most)}</small>
        <small>Today</small>
      </div>
    </Card>
  );
}
