// The winners of one daily, or the standings of a longer time.

import { deviceZone, type Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api";
import { dailyOn } from "../calendar/dates";
import { dailyModes, keyOf, modeAt, ModePicker, readGames, type DailyMode } from "../games/summaries";
import { SelectField, TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { Loaded, useLoading } from "../ui/loading";
import { figure, localToday } from "../ui/words";
import { Paged } from "./pages";
import { PlayerTable } from "./table";

const SPANS: [Schemas["Period"] | "day", string][] = [
  ["day", "That day"],
  ["week", "Its week"],
  ["month", "Its month"],
  ["year", "Its year"],
  ["all", "All time"],
];

export function Leaderboards(): VNode {
  const loading = useLoading(() =>
    Promise.all([readGames(), call("get", "/v1/site"), call("get", "/v1/console/status")]),
  );
  const [key, setKey] = useState<string>();
  const [typed, setDate] = useState("");
  const [span, setSpan] = useState<(typeof SPANS)[0][0]>("day");
  return (
    <Card title="Leaderboards">
      <Loaded from={loading}>
        {([games, site, { today }]) => {
          const [modes, date] = [dailyModes(games), typed || (site.daily_zone ? today : localToday())];
          const mode = modeAt(modes, key);
          if (!mode) return <p>Publish a game first.</p>;
          const list = { mode, date };
          return (
            <>
              <div class="pair">
                <ModePicker modes={modes} mode={mode} onChange={setKey} />
                <div class="inline">
                  <TextField label="Date" type="date" value={date} onChange={setDate} />
                  <SelectField label="Over" options={SPANS} value={span} onChange={setSpan} />
                </div>
              </div>
              <div key={`${keyOf(mode)} ${date} ${span}`}>
                {span === "day" ? <Winners {...list} /> : <Standings {...list} period={span} />}
              </div>
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function Winners({ mode, date }: { mode: DailyMode; date: string }): VNode {
  const { path, query: daily } = dailyOn(mode, date);
  const read = (query: object) =>
    call("get", "/v1/packs/{pack}/dailies/{date}/leaderboard", {
      path,
      query: { ...daily, ...query, time_zone: deviceZone() },
    });
  const strike = {
    verb: "Strike",
    consequence: "This win leaves every leaderboard for good. Their own stats keep it.",
    apply: (id: string) =>
      call("delete", "/v1/packs/{pack}/dailies/{date}/leaderboard/{id}", { path: { ...path, id }, query: daily }),
  };
  return (
    <Paged read={read} none="Nobody has won on this day.">
      {(places, reload) => (
        <PlayerTable
          headings={["Place", "Guesses", "Seconds"]}
          rows={places.map(({ player, rank, guesses, seconds }) => ({
            player,
            cells: [rank, guesses, figure(seconds)],
          }))}
          measure={strike}
          onChange={reload}
        />
      )}
    </Paged>
  );
}

interface StandingsProps {
  mode: DailyMode;
  date: string;
  period: Schemas["Period"];
}

function Standings({ mode: { pack, preset }, date, period }: StandingsProps): VNode {
  const read = (query: object) =>
    call("get", "/v1/packs/{pack}/standings", {
      path: { pack: pack.id },
      query: { ...query, preset: preset.id, date, period },
    });
  return (
    <Paged read={read} none="Nobody has won in this time.">
      {(places, reload) => (
        <PlayerTable
          headings={["Place", "Wins", "Guesses"]}
          rows={places.map(({ player, rank, won, guesses }) => ({ player, cells: [rank, won, guesses] }))}
          onChange={reload}
        />
      )}
    </Paged>
  );
}
