// How each daily of one mode went, and its hardest and easiest answers.

import type { Schemas } from "guessd-client";
import { Button } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { answerOf, readDates } from "../calendar/dates";
import { keyOf, modeAt, ModePicker, type DailyMode } from "../games/summaries";
import { Card, Table } from "../ui/layout";
import { Loaded, useLoading } from "../ui/loading";
import { counted, dateInWords, figure } from "../ui/words";

type Day = Schemas["CalendarDate"];

const PAGE = 10;
const EXTREMES = 5;

const share = ({ everyone: { won, played } }: Day): number => won / played;

/** The mean number of guesses in a win. NaN where nobody has won. */
const meanGuesses = ({ everyone: { won, distribution } }: Day): number =>
  Object.entries(distribution).reduce((sum, [guesses, wins]) => sum + Number(guesses) * wins, 0) / won;

const percent = (part: number): string => `${Math.round(100 * part)}%`;

export function Results({ modes, from, to }: { modes: DailyMode[]; from: string; to: string }): VNode | null {
  const [key, setKey] = useState<string>();
  const mode = modeAt(modes, key);
  const days = useLoading(async () => (mode ? readDates(mode, from, to, false) : []), [mode && keyOf(mode), from, to]);
  if (!mode) return null;
  return (
    <Card title="Dailies">
      <ModePicker modes={modes} mode={mode} onChange={setKey} />
      <Loaded from={days}>
        {(all) => {
          const played = all.filter(({ everyone }) => everyone.played > 0);
          if (!played.length) return <p class="muted">Nobody has finished one in this time.</p>;
          return (
            <>
              <Extremes days={played.filter((day) => day.is_final)} />
              <Dates days={played.toReversed()} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

/** A daily is harder if a smaller share of its players won. On a tie, the one that took more guesses is harder. */
function Extremes({ days }: { days: Day[] }): VNode | null {
  const ranked = days.toSorted((a, b) => share(a) - share(b) || meanGuesses(b) - meanGuesses(a));
  const count = Math.min(EXTREMES, Math.floor(ranked.length / 2));
  const list = (title: string, some: Day[]): VNode => (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ol>
        {some.map((day) => (
          <li>
            <bdi>{answerOf(day)}</bdi>{" "}
            <small>
              {percent(share(day))} of {figure(day.everyone.played)} won
              {day.everyone.won > 0 && `, in ${counted(meanGuesses(day), "guess", "guesses")}`}
            </small>
          </li>
        ))}
      </ol>
    </section>
  );
  if (!count) return null;
  return (
    <div class="pair">
      {list("Hardest", ranked.slice(0, count))}
      {list("Easiest", ranked.toReversed().slice(0, count))}
    </div>
  );
}

function Dates({ days }: { days: Day[] }): VNode {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      <Table label="Each daily" headings={["Date", "Answer", "Played", "Won", "Guesses", "Wins by guesses"]}>
        {days.slice(0, shown).map((day) => (
          <tr key={day.date}>
            <td>{dateInWords(day.date)}</td>
            <td class="name">{day.secrets ? <bdi>{answerOf(day)}</bdi> : <small>Still in play</small>}</td>
            <td>{figure(day.everyone.played)}</td>
            <td>
              {figure(day.everyone.won)} <small>{percent(share(day))}</small>
            </td>
            <td>{day.everyone.won ? figure(meanGuesses(day)) : "–"}</td>
            <td>
              <Spread distribution={day.everyone.distribution} />
            </td>
          </tr>
        ))}
      </Table>
      {days.length > shown && <Button onClick={() => setShown(Infinity)}>Show all</Button>}
    </>
  );
}

function Spread({ distribution }: { distribution: Record<string, number> }): VNode {
  const most = Math.max(1, ...Object.values(distribution));
  const wins = Array.from(
    { length: Math.max(6, ...Object.keys(distribution).map(Number)) },
    (_, at) => distribution[at + 1] ?? 0,
  );
  const words =
    Object.entries(distribution)
      .map(([guesses, count]) => `${figure(count)} in ${guesses}`)
      .join(", ") || "None";
  return (
    <div class="bars small" role="img" aria-label={words} title={words}>
      {wins.map((count) => (
        <span style={{ "--share": count / most }} />
      ))}
    </div>
  );
}
