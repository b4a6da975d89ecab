// A link to a game.

import type { Game, Pack } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { linkTo } from "../place";
import { guessd, readGame, readPack } from "../play/server";
import { Button } from "../ui/controls";
import { CardScreen } from "../ui/screen";
import { openTable, Table } from "./table";

export async function gameScreen(id: string, stay: AbortSignal): Promise<VNode | null> {
  const game = await readGame(id);
  if (game.room && !game.reveal) {
    if (!stay.aborted) location.replace(linkTo("room", game.room));
    return null;
  }
  const [pack, player] = await Promise.all([readPack(game.pack, game.revision), guessd.player.findId()]);
  if (stay.aborted) return null;
  const isSpoiler = game.daily !== null && (game.turns.length > 0 || game.reveal !== null);
  // Whoever has the link to a game with no player may play it.
  const isUnclaimed = !isSpoiler && game.status === "playing";
  const isOwn = game.player ? game.player === player : guessd.notes.of(id) !== undefined || isUnclaimed;
  const table = <Table {...await openTable({ pack, game, isOwn, stay })} />;
  return isOwn || !isSpoiler ? table : <SpoilerWarning pack={pack} game={game} table={table} />;
}

/** Stands before someone else's daily. */
function SpoilerWarning({ pack, game, table }: { pack: Pack; game: Game; table: VNode }): VNode {
  const [isShown, setShown] = useState(false);
  const { daily, preset, reveal } = game;
  if (isShown || !daily) return table;
  return (
    <CardScreen title={t(reveal ? "spoiler.answer" : "spoiler.hints", { number: daily.number, pack: pack.name })}>
      <p>{t("spoiler.warning")}</p>
      <a class="button primary" href={linkTo("daily", pack.id, preset, daily.date)}>
        {t("spoiler.play")}
      </a>
      <Button onClick={() => setShown(true)}>{t("spoiler.show")}</Button>
    </CardScreen>
  );
}
