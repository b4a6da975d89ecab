// One game on the screen: the client's match, the guess that is being made, and what the player is told of both.

import { effect, signal, type Signal } from "@preact/signals";
import type { Bar, Entry, Game, Guess, Match, News, Pack, Refusal, Rules, Turn } from "guessd-client";
import type { VNode } from "preact";
import type { Draft } from "../boards/draft";
import { t } from "../language/catalogue";
import { sentences } from "../language/formats";
import { presetOf, symbolOf, textOf, type PackSymbol } from "../language/packs";
import { refusalWords } from "../language/refusals";
import { hasPresetRules } from "../play/games";
import { call, guessd } from "../play/server";
import { onChangeInAnotherTab } from "../preferences";
import { Notice, type Message } from "../ui/notice";
import { focusGuess } from "../ui/screen";

export interface PlaySetup {
  pack: Pack;
  game: Game;
  isOwn: boolean;
  /** Ends with the screen. */
  stay: AbortSignal;
  /**
   * Where it is given, `game` is only a preview of a daily, since a ranked one counts as played from its start. It is
   * called once the visitor turns to the game, to begin their own and pass it on.
   */
  begin?: (playOn: (game: Game) => void) => Promise<void>;
}

/** What the module of each kind of board gives from its `open`. */
export interface OpenBoard {
  play: Play;
  board: VNode;
}

interface State {
  game: Game;
  waiting: Guess[];
  stall: Refusal | null;
  barred: Bar | null;
  isPlayable: boolean;
  isPreview: boolean;
}

export async function searchEntries({ id, revision }: Pack, q: string, limit: number): Promise<Entry[]> {
  return (await call("get", "/v1/packs/{pack}/entries", { path: { pack: id }, query: { q, revision, limit } })).items;
}

export class Play<OwnDraft extends Draft = Draft> {
  readonly pack: Pack;
  readonly rules: Rules;
  /** The pack's symbols that this game uses. */
  readonly symbols: PackSymbol[];
  readonly isOwn: boolean;
  readonly notice = new Notice();
  readonly state: Signal<State>;
  readonly draft: OwnDraft;
  readonly #turnsAtStart: number;
  readonly #stay: AbortSignal;
  #match: Match;
  #begin: PlaySetup["begin"];
  #beginning: Promise<void> | null = null;

  constructor({ pack, game, isOwn, stay, begin }: PlaySetup, makeDraft: (play: Omit<Play, "draft">) => OwnDraft) {
    this.pack = pack;
    this.rules = game.rules;
    this.symbols = pack.symbols?.slice(0, game.rules.symbol_count ?? undefined) ?? [];
    this.isOwn = isOwn;
    this.#turnsAtStart = game.turns.length;
    this.#stay = stay;
    this.#begin = begin;
    this.draft = makeDraft(this);
    this.#match = this.#open(game);
    this.state = signal(this.#stateNow());
    this.#keepDraft();
    this.#followOtherTabs();
    if (this.match.waiting.length) this.#wait();
  }

  get match(): Match {
    return this.#match;
  }

  /** Turns a preview into the player's own game. False where that has failed, as the notice then says. */
  async begun(): Promise<boolean> {
    const begin = this.#begin;
    const playOn = (game: Game): void => {
      this.#begin = undefined;
      this.#match = this.#open(game);
      this.state.value = this.#stateNow();
    };
    if (begin) await (this.#beginning ??= this.notice.attempt(() => begin(playOn), begin));
    this.#beginning = null;
    return !this.#begin;
  }

  /** Whether it was played while this screen was open. */
  isNew(turn: Turn): boolean {
    return turn.number > this.#turnsAtStart;
  }

  /** With nothing typed, it sends whatever has stalled. */
  enter(guess: Guess | null = this.draft.guess): void {
    if (this.#begin) return void this.begun().then((isBegun) => isBegun && this.enter(guess));
    if (guess) {
      this.draft.load(null);
      // A refusal reaches `#tell` as news, which also works for a guess from before a reload.
      this.match.guess(guess).catch(() => null);
    } else {
      this.match.retry();
    }
    if (this.match.waiting.length) this.#wait();
    focusGuess();
  }

  /** It leaves the focus alone, since a phone's keyboard would hide what the skip has won. */
  async skip(): Promise<void> {
    if (!(await this.begun())) return;
    this.match.skip().catch(() => null);
    this.#wait();
  }

  /** The message to show for as long as guesses are held unsent, or null. */
  stallMessage(): Message | null {
    const { stall } = this.state.value;
    const discard = (): void => {
      this.match.discard();
      this.notice.clear();
      focusGuess();
    };
    const actions = [
      { label: t("page.tryAgain"), run: () => this.enter(null) },
      { label: t("game.discard"), run: discard },
    ];
    return stall && { text: stallWords(stall), actions, isRefusal: true };
  }

  #open(game: Game): Match {
    const isTheirs = !this.isOwn || this.#begin !== undefined;
    const complete = (guess: Guess): Promise<Guess> => this.#completed(guess);
    // The player decides whether to send again, since they may have changed their mind by then.
    const match = guessd.open(game, { retries: 0, holdsUnsent: true, isTheirs, complete, signal: this.#stay });
    const isCustom =
      !hasPresetRules(this.pack, game) || game.rules.mode !== presetOf(this.pack, game.preset)?.rules.mode;
    if (!isTheirs) guessd.notes.change(game.id, { isCustom });
    match.subscribe((news) => {
      this.state.value = this.#stateNow();
      if (news) this.#tell(news);
    });
    return match;
  }

  #stateNow(): State {
    const { game, waiting, stall, barred, isPlayable } = this.match;
    if (this.#begin) return { game, waiting, stall, barred: null, isPlayable: true, isPreview: true };
    return { game, waiting, stall, barred, isPlayable, isPreview: false };
  }

  #wait(): void {
    if (this.match.waiting.length === 1 || !this.notice.message.peek()?.outlastsTyping) this.notice.clear();
    this.notice.whileWaiting(this.match.settled());
  }

  /** A guess that was not played goes back in the row, where it can be changed, unless others have followed it. */
  #tell(news: News): void {
    const { waiting } = this.match;
    if (news.type === "repeated") return this.notice.say(t("game.repeated", { number: news.turn.number }));
    if (news.type === "stalled") {
      if (waiting.length > 1 || !waiting[0] || this.draft.guess) return;
      this.match.discard();
      this.draft.load(waiting[0]);
      return this.notice.refuse(stallWords(news.refusal), { label: t("page.tryAgain"), run: () => this.enter() });
    }
    const why = refusalWords(news.refusal, this.pack);
    if (!news.guess) {
      this.notice.refuse(why);
    } else if (waiting.length || this.draft.guess) {
      const labels = Array.isArray(news.guess) ? news.guess.map((id) => symbolOf(this.pack, id).label) : news.guess;
      const text = sentences(t("game.notPlayed", { guess: textOf(labels, " ") }), why);
      this.notice.message.value = { text, isRefusal: true, outlastsTyping: true };
    } else {
      this.draft.load(news.guess);
      this.notice.refuse(why);
    }
  }

  /** Stores each change of the draft. An idle tab has none, and so leaves alone what another has stored. */
  #keepDraft(): void {
    this.draft.load(this.match.typed);
    let stored = JSON.stringify(this.draft.guess);
    const stop = effect(() => {
      const typed = this.draft.guess;
      if (JSON.stringify(typed) === stored) return;
      stored = JSON.stringify(typed);
      this.match.typed = typed;
      const message = this.notice.message.peek();
      if (message?.isRefusal && !message.outlastsTyping) this.notice.clear();
      // A preview becomes the player's own game at the first key, so that it is ready when the guess is complete.
      if (this.#begin) queueMicrotask(() => this.begun());
    });
    this.#stay.addEventListener("abort", stop);
  }

  #followOtherTabs(): void {
    const stay = this.#stay;
    const catchUp = (): void => {
      const { match } = this;
      const isSending = match.waiting.length > 0 && !match.stall;
      if (match.game.status === "playing" && !isSending) match.refresh();
    };
    document.addEventListener("visibilitychange", () => document.hidden || catchUp(), { signal: stay });
    onChangeInAnotherTab(() => {
      const { match } = this;
      const { turns = 0, isOver = false } = guessd.notes.of(match.game.id) ?? {};
      if (turns > match.game.turns.length || (isOver && match.isPlayable)) catchUp();
    }, stay);
  }

  /** In a catalog, a string is text that was entered before the search answered. It stands for the best match. */
  async #completed(guess: Guess): Promise<Guess> {
    if (this.pack.kind !== "catalog" || typeof guess !== "string") return guess;
    return (await searchEntries(this.pack, guess, 1))[0]?.name ?? guess;
  }
}

function stallWords(refusal: Refusal): string {
  const fate = t(refusal.isDoubtful ? "game.mayBePlayed" : "game.notPlayedYet");
  return sentences(refusalWords(refusal), refusal.mayPass && fate);
}
