// One game: its board, and around it what can be done with it.

import type { Game, Pack } from "guessd-client";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { CodeDraft } from "../boards/code-draft";
import { NameDraft, type RowDraft } from "../boards/draft";
import { OneBoard } from "../boards/one-board";
import { WordDraft } from "../boards/word-draft";
import { t } from "../language/catalogue";
import { facts, languageName, sentences } from "../language/formats";
import { hintWords, turnWords } from "../language/hints";
import { modeWords, presetName, spoken } from "../language/packs";
import { loaded } from "../load";
import { openStats } from "../panels/stats";
import { hasPresetRules } from "../play/games";
import { classes, IconButton } from "../ui/controls";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";
import { focusGuess, useTitle, useTools } from "../ui/screen";
import { Actions } from "./actions";

import type { EndingProps } from "./ending";
import { Play, type PlaySetup } from "./play";
import { Standing } from "./standing";

export interface TableProps {
  play: Play;
  board: VNode;
  /** The room around it has the title, and takes the focus at the end. */
  isInRoom?: boolean;
}

/** Fetches the board that this kind of game needs, and begins the play on it. */
export async function openTable(setup: PlaySetup): Promise<TableProps> {
  if (setup.pack.kind === "catalog") {
    const { CatalogBoard } = await loaded(import("../boards/catalog"));
    const play = new Play(setup, () => new NameDraft());
    return { play, board: <CatalogBoard play={play} /> };
  }
  const Board = setup.game.boards ? (await loaded(import("../boards/many-boards"))).ManyBoards : OneBoard;
  const play = new Play(setup, ({ pack, rules, symbols, notice }): RowDraft => {
    if (pack.kind === "code") return new CodeDraft(symbols, rules.length ?? 0);
    const explain = (): void => notice.refuse(t("board.switchLayout", { language: languageName(pack.language) }));
    return new WordDraft(pack, rules.length ?? 0, explain);
  });
  return { play, board: <Board play={play} /> };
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
      <IconButton icon="stats" label={t("stats.open")} onClick={() => openStats(pack, game.preset)} />
    </>,
  );
  useLayoutEffect(() => {
    if (isPlayable) focusGuess();
  }, []);

  return (
    <div class={classes("game", pack.kind === "catalog" ? "of-catalog" : "of-rows", isPlayable ? "playing" : "over")}>
      <div class="title">
        <h1>{pack.name}</h1>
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
      {pack.credit && (
        <footer>
          <p dir="auto">{pack.credit}</p>
        </footer>
      )}
    </div>
  );
}

function LoadedEnding(props: EndingProps): VNode {
  const notice = useNotice();
  const part = useAnswer(notice, () => loaded(import("./ending")));
  return part ? <part.Ending {...props} /> : <NoticeLine notice={notice} />;
}

function titleOf(pack: Pack, game: Game): string {
  const preset = hasPresetRules(pack, game) ? presetName(pack, game.preset) : t("game.custom");
  if (game.daily) {
    return t(pack.presets.length > 1 ? "daily.numberAndPreset" : "daily.number", { number: game.daily.number, preset });
  }
  if (game.room) return t("room.title", { code: game.room });
  return game.challenge ? t("challenge.title") : preset;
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
