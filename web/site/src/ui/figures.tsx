// Tables, figures and bars.

import type { ComponentChildren, VNode } from "preact";
import { t } from "../language/catalogue";
import { classes } from "./controls";

interface TableRow {
  cells: string[];
  isOwn: boolean;
}

interface TableProps {
  headings: string[];
  rows: TableRow[];
  nameAt?: number;
}

/** The column `nameAt` has a player's name, and gets the room that the others leave. */
export function Table({ headings, rows, nameAt = 1 }: TableProps): VNode {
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
            {cells.map((cell, at) => (
              <td class={classes(at === nameAt && "name")}>{cell}</td>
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

interface BarProps {
  share: number;
  isBest?: boolean;
  children: ComponentChildren;
}

/** `share` is from 0 to 1. */
export function Bar({ share, isBest, children }: BarProps): VNode {
  return (
    <span class={classes("bar", isBest && "best")} style={{ "--share": share }}>
      {children}
    </span>
  );
}

interface WinsChartProps {
  distribution: Record<string, number>;
  marked?: number;
}

/** A bar for each number of guesses. The bar for `marked` guesses stands out, or by default the longest. */
export function WinsChart({ distribution, marked }: WinsChartProps): VNode | null {
  const most = Math.max(0, ...Object.values(distribution));
  if (!most) return null;
  return (
    <ol class="chart" aria-label={t("stats.chart")}>
      {Object.entries(distribution).map(([guesses, wins]) => (
        <li>
          <b>{t("count.guesses", { count: Number(guesses) })}</b>
          <Bar share={wins / most} isBest={marked === undefined ? wins === most : Number(guesses) === marked}>
            {t("count.wins", { count: wins })}
          </Bar>
        </li>
      ))}
    </ol>
  );
}
