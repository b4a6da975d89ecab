// The games that the server has, and choosing one of their modes.

import type { Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { allPages, call } from "../api";
import { SelectField } from "../ui/fields";

export type Summary = Schemas["DraftSummary"];

export const readGames = (): Promise<Summary[]> =>
  allPages((cursor) => call("get", "/v1/drafts", { query: { cursor } }));

export const isOwn = ({ origin }: Summary): boolean => origin !== "builtin";

export const titleOf = ({ id, pack }: Summary): string => pack?.name ?? id;

export interface DailyMode {
  pack: Pack;
  preset: Schemas["Preset"];
}

/** Every mode that has dailies, the operator's own first. */
export function dailyModes(games: Summary[]): DailyMode[] {
  const packs = [...games.filter(isOwn), ...games.filter((game) => !isOwn(game))].flatMap(({ pack }) => pack ?? []);
  return packs.flatMap((pack) =>
    pack.presets.filter(({ rules }) => !rules.adversary).map((preset) => ({ pack, preset })),
  );
}

export const keyOf = ({ pack, preset }: DailyMode): string => `${pack.id} ${preset.id}`;

/** The mode that `key` names, or else the first. */
export const modeAt = (modes: DailyMode[], key?: string): DailyMode | undefined =>
  modes.find((mode) => keyOf(mode) === key) ?? modes[0];

export function ModePicker(props: { modes: DailyMode[]; mode: DailyMode; onChange: (key: string) => void }): VNode {
  const options = props.modes.map((mode) => [keyOf(mode), `${mode.pack.name}: ${mode.preset.name}`] as const);
  return <SelectField label="Mode" options={options} value={keyOf(props.mode)} onChange={props.onChange} />;
}
