// Tables, figures and bars.

import type { ComponentChildren, VNode } from "preact";
import { t } from "../language/catalogue";
import { classes } from "./controls";

export interface TableRow {
  cells: string[];
  isOwn: boolean;
}

/** The second column is a player's name. */
export function Table({ headings, rows }: { headings: string[]; rows: TableRow[] }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {headings.map((text) => (
            <th scope="col">{text}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ cells, isOwn }) => (
          <tr class={classes(isOwn && "own")}>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Figures({ values }: { values: [name: string, value: string][] }): VNode {
  return (
    <dl class="figures">
      {values.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** `share` is from 0 to 1. */
export function Bar({
  share,
  isBest,
  children,
}: {
  share: number;
  isBest?: boolean;
  children: ComponentChildren;
}): VNode {
  return (
    <span class={classes("bar", isBest && "best")} style={{ "--share": share }}>
      {children}
    </span>
  );
}

export function WinsChart({ distribution }: { distribution: Record<string, number> }): VNode | null {
  const most = Math.max(0, ...Object.values(distribution));
  if (!most) return null;
  return (
    <ol class="chart" aria-label={t("stats.chart")}>
      {Object.entries(distribution).map(([guesses, wins]) => (
        <li>
          <b>{t("count.guesses", { count: Number(guesses) })}</b>
          <Bar share={wins / most} isBest={wins === most}>
            {t("count.wins", { count: wins })}
          </Bar>
        </li>
      ))}
    </ol>
  );
}
