// Links to what the player can go back to in a pack: rooms, open games and their challenges.

import type { Pack, Room } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { dayName } from "../language/formats";
import { dailyName, presetName } from "../language/packs";
import { linkTo } from "../place";
import { ownChallenges } from "../play/challenges";
import { openGames, type GameSummary } from "../play/games";
import { ownRooms } from "../play/rooms";
import { guessd } from "../play/server";

export interface Unfinished {
  games: GameSummary[];
  rooms: Room[];
}

/** It leaves out whatever it cannot learn. */
export async function readUnfinished(): Promise<Unfinished> {
  const games = await openGames().catch(() => []);
  return { games, rooms: await ownRooms().catch(() => []) };
}

interface UnfinishedLinksProps {
  pack: Pack;
  unfinished: Unfinished;
  date?: string;
}

/** The dailies of `date` are left out, since each has a button of its own. */
export function UnfinishedLinks({ pack, unfinished, date }: UnfinishedLinksProps): VNode {
  const isHere = (it: { pack: string }): boolean => it.pack === pack.id;
  const games = unfinished.games.filter((game) => isHere(game) && (!game.daily || game.daily.date !== date));
  return (
    <div class="links">
      {unfinished.rooms.filter(isHere).map(({ code }) => (
        <Link href={linkTo("room", code)} name={t("home.backToRoom")} detail={code} />
      ))}
      {games.map((game) => (
        <Link
          href={linkTo("game", game.id)}
          name={t("home.goOn", { game: gameName(pack, game) })}
          detail={t("count.guesses", { count: game.guesses })}
        />
      ))}
      {ownChallenges()
        .filter(isHere)
        .map(({ code, madeAt }) => (
          <Link href={linkTo("challenge", code)} name={t("challenge.yours")} detail={dayName(madeAt)} />
        ))}
    </div>
  );
}

function Link({ href, name, detail }: { href: string; name: string; detail: string }): VNode {
  return (
    <a class="button" href={href}>
      <span>{name}</span>
      <small>{detail}</small>
    </a>
  );
}

function gameName(pack: Pack, { id, preset, daily }: GameSummary): string {
  const note = guessd.notes.of(id);
  if (daily) return dailyName(pack, preset, daily.number);
  if (note?.challenge) return t("challenge.title");
  return note?.isCustom ? t("game.custom") : presetName(pack, preset);
}
