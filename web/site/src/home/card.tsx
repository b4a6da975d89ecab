// One pack on the front page.

import type { Pack, Room } from "guessd-client";
import type { VNode } from "preact";
import { Cell, Piece } from "../boards/pieces";
import { rowDirection } from "../boards/row";
import { t } from "../language/catalogue";
import { dayName } from "../language/formats";
import { presetName, presetOf, summary } from "../language/packs";
import { loaded } from "../load";
import { openLeaderboard } from "../panels/leaderboard";
import { openStats } from "../panels/stats";
import { linkTo } from "../place";
import { startDaily, startGame, wayToGame } from "../play/begin";
import { ownChallenges } from "../play/challenges";
import { untouchedGame, type DailyOutcomes, type GameSummary } from "../play/games";
import { guessd } from "../play/server";
import { recall, remember } from "../preferences";
import { Button, Select } from "../ui/controls";
import { NoticeLine, useNotice } from "../ui/notice";
import { Today } from "./today";

/** What the player can go back to. */
export interface Unfinished {
  games: GameSummary[];
  rooms: Room[];
}

interface Props {
  pack: Pack;
  unfinished: Unfinished | null;
  outcomes: Promise<DailyOutcomes>;
}

export function PackCard({ pack, unfinished, outcomes }: Props): VNode | null {
  const notice = useNotice();
  const chosen = presetOf(pack, recall("presets")[pack.id] ?? "") ?? presetOf(pack, pack.default_preset);
  if (!chosen) return null;
  const { id: preset, rules } = chosen;
  const games = unfinished?.games.filter((game) => game.pack === pack.id) ?? [];
  const rooms = unfinished?.rooms.filter((room) => room.pack === pack.id) ?? [];
  const challenges = ownChallenges().filter((own) => own.pack === pack.id);

  async function play(): Promise<void> {
    const untouched = untouchedGame(games, preset);
    if (untouched) wayToGame()(untouched.id);
    else await startGame(pack.id, { preset });
  }
  const host = async (): Promise<void> => (await loaded(import("../room/dialogs"))).openHosting(pack, preset);
  const customise = async (): Promise<void> => (await loaded(import("../panels/custom"))).openCustomRules(pack, chosen);

  return (
    <section class="card pack" aria-label={pack.name}>
      <Art pack={pack} />
      <div class="heading">
        <h2>{pack.name}</h2>
        {pack.presets.length > 1 && (
          <Select
            aria-label={t("home.presetOf", { pack: pack.name })}
            options={pack.presets.map(({ id, name }) => [id, name])}
            value={preset}
            onChange={(id) => remember({ presets: { ...recall("presets"), [pack.id]: id } })}
          />
        )}
      </div>
      <p class="description" dir="auto">
        {pack.description}
      </p>
      <p class="muted">{summary(pack, preset, rules)}</p>
      <Today pack={pack} preset={preset} outcomes={outcomes} notice={notice} />
      <div class="links">
        {rooms.map(({ code }) => (
          <Link href={linkTo("room", code)} name={t("home.backToRoom")} detail={code} />
        ))}
        {games.map((game) => (
          <Link
            href={linkTo("game", game.id)}
            name={t("home.goOn", { game: gameName(pack, game) })}
            detail={t("count.guesses", { count: game.guesses })}
          />
        ))}
        {challenges.map(({ code, madeAt }) => (
          <Link href={linkTo("challenge", code)} name={t("challenge.yours")} detail={dayName(madeAt)} />
        ))}
      </div>
      <NoticeLine notice={notice} />
      <div class="buttons">
        <Button class="primary" onClick={() => notice.attempt(play)}>
          {t("home.play")}
        </Button>
        {!rules.adversary && (
          <Button icon="daily" onClick={() => notice.attempt(() => startDaily(pack.id, { preset }))}>
            {t("home.daily")}
          </Button>
        )}
      </div>
      {!rules.adversary && (rules.boards ?? 1) === 1 && (
        <Button icon="friends" onClick={() => notice.attempt(host)}>
          {t("room.host")}
        </Button>
      )}
      <div class="actions">
        <Button
          class="quiet"
          icon="settings"
          aria-label={t("home.customRules")}
          onClick={() => notice.attempt(customise)}
        >
          {t("game.custom")}
        </Button>
        <Button class="quiet" icon="stats" onClick={() => openStats(pack, preset)}>
          {t("stats.open")}
        </Button>
        {!rules.adversary && (
          <Button
            class="quiet"
            icon="board"
            aria-label={t("home.todaysLeaderboard")}
            onClick={() => openLeaderboard(pack, preset)}
          >
            {t("home.today")}
          </Button>
        )}
      </div>
    </section>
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
  if (note?.challenge) return t("challenge.title");
  const name = note?.isCustom ? t("game.custom") : presetName(pack, preset);
  if (!daily) return name;
  return t(pack.presets.length > 1 ? "daily.numberAndPreset" : "daily.number", { number: daily.number, preset: name });
}

const ART_SLOTS = ["correct", "absent", "present", "correct", "absent"] as const;
const ART_RESULTS = ["correct", "incorrect", "partial"] as const;

/** A made-up turn, drawn from the pack's own symbols or attributes. */
function Art({ pack }: { pack: Pack }): VNode {
  const text = pack.family === "equations" ? "2*3=6" : pack.name.toLocaleLowerCase(pack.language);
  const inText = [...text].flatMap((letter) => pack.symbols?.find(({ id }) => id === letter) ?? []);
  const symbols = inText.length > 3 ? inText : pack.symbols;
  const columns = [...(pack.attributes ?? []), ...pack.clues].slice(0, 3);
  return (
    <div class="art" aria-hidden="true" dir={symbols ? rowDirection(pack) : undefined}>
      {symbols
        ?.slice(0, 5)
        .map((symbol, at) => <Piece symbol={symbol} slot={symbol.color ? undefined : ART_SLOTS[at]} />) ??
        columns.map(({ label, type }, at) => (
          <Cell
            label={label}
            result={ART_RESULTS[at] ?? "correct"}
            direction={at && type === "number" ? "higher" : null}
          />
        ))}
    </div>
  );
}
