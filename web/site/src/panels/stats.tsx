// The player's record with one preset.

import type { Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { number, percent } from "../language/formats";
import { guessd } from "../play/server";
import { Dialog, openDialog } from "../ui/dialog";
import { Figures, WinsChart } from "../ui/figures";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";
import { ModeSelect } from "./mode-select";

export const openStats = (pack: Pack, preset: string): void => void openDialog(<Stats pack={pack} first={preset} />);

function Stats({ pack, first }: { pack: Pack; first: string }): VNode {
  const [preset, setPreset] = useState(first);
  const notice = useNotice();
  const own = useAnswer(notice, () => guessd.player.stats())?.filter(
    (it) => it.pack === pack.id && it.preset === preset,
  );
  return (
    <Dialog title={t("stats.title")}>
      <p class="muted">{pack.name}</p>
      <ModeSelect presets={pack.presets} value={preset} onChange={setPreset} />
      <NoticeLine notice={notice} />
      {own?.length === 0 && <p class="notice">{t("stats.nothingYet")}</p>}
      {own?.map((stats) => (
        <Record stats={stats} />
      ))}
    </Dialog>
  );
}

function Record({ stats }: { stats: Schemas["Stats"] }): VNode {
  return (
    <section class="stack">
      <h3>{t(stats.is_daily ? "stats.dailies" : "stats.freePlay")}</h3>
      <Figures
        values={[
          [t("stats.played"), number(stats.played)],
          [t("stats.won"), percent(stats.won / stats.played)],
          [t("stats.streak"), number(stats.current_streak)],
          [t("stats.bestStreak"), number(stats.best_streak)],
        ]}
      />
      <WinsChart distribution={stats.distribution} />
    </section>
  );
}
