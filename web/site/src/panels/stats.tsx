// The player's record with one preset.

import type { Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { facts, number, percent } from "../language/formats";
import { presetName } from "../language/packs";
import { guessd } from "../play/server";
import { Dialog, openDialog } from "../ui/dialog";
import { Figures, WinsChart } from "../ui/figures";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";

export const openStats = (pack: Pack, preset: string): void => void openDialog(<Stats pack={pack} preset={preset} />);

function Stats({ pack, preset }: { pack: Pack; preset: string }): VNode {
  const notice = useNotice();
  const own = useAnswer(notice, () => guessd.player.stats())?.filter(
    (it) => it.pack === pack.id && it.preset === preset,
  );
  return (
    <Dialog title={t("stats.title")}>
      <p class="muted">{facts(pack.name, presetName(pack, preset))}</p>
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
