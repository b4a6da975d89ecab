// One game: its board, and around it what can be done with it.

import type { Game, Pack } from "guessd-client";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../language/catalogue";
import { facts, sentences } from "../language/formats";
import { hintWords, turnWords } from "../language/hints";
import { dailyName, modeWords, presetName, presetOf, spoken } from "../language/packs";
import { loaded } from "../load";
import { openStats } from "../panels/open";
import { linkTo } from "../place";
import { hasPresetRules } from "../play/games";
import { siteName } from "../site";
import { classes, IconButton } from "../ui/controls";
import { Footer } from "../ui/footer";
import { Icon } from "../ui/icon";
import { ModeIcon } from "../ui/mode";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";
import { focusGuess, useTitle, useTools } from "../ui/screen";
import { Actions } from "./actions";
import type { EndingProps } from "./ending";
import type { OpenBoard, PlaySetup } from "./play";
import { Standing } from "./standing";

interface TableProps extends OpenBoard {
  /** The room around it has the title, and takes the focus at the end. */
  isInRoom?: boolean;
}

/** Fetches the board that this kind of game needs, and begins the play on it. */
export async function openTable(setup: PlaySetup): Promise<OpenBoard> {
  if (setup.pack.kind === "catalog") return (await loaded(import("../boards/catalog"))).open(setup);
  if (setup.game.boards) return (await loaded(import("../boards/many-boards"))).open(setup);
  return (await loaded(import("../boards/one-board"))).open(setup);
}

export function Table({ play, board, isInRoom = false }: TableProps): VNode {
  const { pack } = play;
  const { game, isPlayable } = play.state.value;
  const left = game.rules.unlimited
    ? t("game.guessNumber", { number: game.turns.length + 1 })
    : t("game.guessesLeft", { count: game.guesses_left });
  const openRules = async (): Promise<void> => (await loaded(import("../panels/rules"))).openRules(pack, game);

  useTitle(isInRoom ? t("room.title", { code: game.room ?? "" }) : pack.name);
  useTools(
    <>
      <IconButton icon="rules" label={t("game.rules")} onClick={() => play.notice.attempt(openRules)} />
      <IconButton
        icon="stats"
        label={t("stats.open")}
        onClick={() => play.notice.attempt(() => openStats(pack, game.preset))}
      />
      {!isInRoom && (
        <a class="button icon" href={linkTo("pack", pack.id)} aria-label={t("home.more")}>
          <Icon name="daily" />
        </a>
      )}
    </>,
  );
  useLayoutEffect(() => {
    if (isPlayable) focusGuess();
  }, []);

  return (
    <div
      class={classes(
        "game",
        pack.kind === "catalog" ? "of-catalog" : "of-rows",
        isPlayable ? "playing" : "over",
        game.status === "won" && "is-solved",
      )}
    >
      <div class="title">
        <h1>{headingOf(pack, game)}</h1>
        <p class="muted">{facts(titleOf(pack, game), modeWords(game.rules), isPlayable && left)}</p>
      </div>
      {isPlayable && <Actions play={play} />}
      <Standing play={play} />
      <div class="table">
        {board}
        {game.reveal && <LoadedEnding play={play} takesFocus={!isInRoom} />}
      </div>
      <p class="unseen" aria-live="polite">
        {game.turns.slice(-1).some((turn) => play.isNew(turn)) && lastTurnWords(pack, game)}
      </p>
      <Footer packs={[pack]} />
    </div>
  );
}

function LoadedEnding(props: EndingProps): VNode {
  const notice = useNotice();
  const part = useAnswer(notice, () => loaded(import("./ending")));
  return part ? <part.Ending {...props} /> : <NoticeLine notice={notice} />;
}

/** Where the header has the pack's name already, as the site's, the mode's is of more use. */
function headingOf(pack: Pack, game: Game): ComponentChildren {
  const preset = presetOf(pack, game.preset);
  if (!preset || pack.name !== siteName || pack.presets.length === 1) return pack.name;
  return (
    <>
      <ModeIcon preset={preset} /> {preset.name}
    </>
  );
}

function titleOf(pack: Pack, game: Game): string {
  if (game.daily) return dailyName(pack, game.preset, game.daily.number);
  if (game.room) return t("room.title", { code: game.room });
  if (game.challenge) return t("challenge.title");
  return hasPresetRules(pack, game) ? presetName(pack, game.preset) : t("game.custom");
}

function lastTurnWords(pack: Pack, { turns, boards, reveal }: Game): string {
  const turn = turns.at(-1);
  if (!turn) return "";
  if (!boards) return turnWords(pack, turn, reveal?.secret.text);
  const results = boards.map(({ hints, solved_at: solvedAt }, at) => {
    const hint = hints[turn.number - 1];
    if (!hint) return "";
    const values = { number: at + 1, hint: hintWords(pack, { ...turn, hint }) };
    return t(solvedAt ? "boards.saySolved" : "boards.sayHint", values);
  });
  return sentences(t("boards.sayGuess", { number: turn.number, guess: spoken(pack, turn.guess) }), ...results);
}
