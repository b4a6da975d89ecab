// Tables, figures and bars.

import type { ComponentChildren, VNode } from "preact";
import { t } from "../language/catalogue";
import { classes } from "./controls";

export interface TableRow {
  cells: string[];
  isOwn: boolean;
}

/** The column `nameAt` has a player's name, and gets the room that the others leave. */
export function Table({
  headings,
  rows,
  nameAt = 1,
}: {
  headings: string[];
  rows: TableRow[];
  nameAt?: number;
}): VNode {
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

/** It marks the wins in so many guesses as `marked`, or else the commonest. */
export function WinsChart({
  distribution,
  marked,
}: {
  distribution: Record<string, number>;
  marked?: number;
}): VNode | null {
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
