// What a finished game shows: the verdict, the answer and its proof, and then what can follow.

import { proofsOf, type Game, type Pack, type Value } from "guessd-client";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Cell, Piece } from "../boards/pieces";
import { t } from "../language/catalogue";
import { sentences } from "../language/formats";
import { valueWords } from "../language/hints";
import { rowDirection, spelled, symbolsOf } from "../language/packs";
import { guessd } from "../play/server";
import "../styles/ending.css";
import { classes, useFreshness } from "../ui/controls";
import { Icon } from "../ui/icon";
import { largePicture, Picture } from "../ui/picture";
import { useFocus } from "../ui/screen";
import { Everyone, OwnLeagues } from "./against-others";
import { Analysis } from "./analysis";
import type { Play } from "./play";
import { WhatNext } from "./what-next";

export interface EndingProps {
  play: Play;
  takesFocus: boolean;
}

export function Ending({ play, takesFocus }: EndingProps): VNode {
  const { pack, isOwn } = play;
  const { game } = play.state.value;
  const isJustWon = game.status === "won" && game.turns.some((turn) => play.isNew(turn));
  const boards = game.boards ?? [{ reveal: game.reveal, solved_at: game.status === "won" }];
  return (
    <div class={classes("ending", useFreshness() && "fresh")}>
      <section class={classes("card verdict", game.status, game.boards && "of-many")}>
        <h2 ref={useFocus(takesFocus && isOwn)} tabindex={-1}>
          {verdictWords(game, isOwn)}
        </h2>
        {isJustWon && <Confetti />}
        <p class="muted">{sentences(game.assisted && t("end.withHint"), introduction(game))}</p>
        {boards.map(
          ({ reveal, solved_at: solved }) =>
            reveal && <Answer pack={pack} game={game} secret={reveal.secret} isFound={!!solved} />,
        )}
        <ProofLine play={play} />
        {isOwn && <WhatNext pack={pack} game={game} />}
      </section>
      {game.daily && <Everyone pack={pack} game={game} date={game.daily.date} isOwn={isOwn} />}
      {game.daily?.ranked && isOwn && <OwnLeagues pack={pack} game={game} date={game.daily.date} />}
      {game.turns.length > 0 && game.can_assist && <Analysis pack={pack} game={game} />}
    </div>
  );
}

const CONFETTI_PIECES = 28;

function Confetti(): VNode {
  return (
    <span class="confetti" aria-hidden="true">
      {Array.from({ length: CONFETTI_PIECES }, (_, at) => (
        <span style={{ "--turn": `${at / CONFETTI_PIECES}turn`, "--reach": 1 + (at % 3) / 2 }} />
      ))}
    </span>
  );
}

function verdictWords({ status, turns, room, player }: Game, isOwn: boolean): string {
  const values = { count: turns.length };
  if (status !== "resigned") return t(status === "won" ? "end.won" : "end.lost", values);
  if (room && !player) return t("end.hostGaveUp", values);
  return t(isOwn ? "end.youGaveUp" : "end.theyGaveUp", values);
}

function introduction({ rules, boards, status }: Game): string {
  if (boards)
    return t("end.boardsSolved", { solved: boards.filter((it) => it.solved_at).length, count: boards.length });
  if (rules.adversary) return t(status === "won" ? "end.adversaryCornered" : "end.adversaryEscaped");
  return t("end.answerWas");
}

/** An entry's attributes are shown only if it was not found, since a winning turn shows them already. */
function Answer({ pack, game, secret, isFound }: { pack: Pack; game: Game; secret: Value; isFound: boolean }): VNode {
  const { entry } = secret;
  const name = spelled(pack, secret);
  if (!entry) {
    const symbols = symbolsOf(pack, secret);
    return (
      <div
        class="answer pieces"
        role="img"
        aria-label={name}
        dir={rowDirection(pack)}
        style={{ "--length": symbols.length }}
      >
        {symbols.map((symbol) => (
          <Piece symbol={symbol} slot={isFound && !symbol.color ? "correct" : undefined} />
        ))}
      </div>
    );
  }
  return (
    <>
      <div class="answer">
        <Picture
          name={name}
          url={largePicture(entry) ?? game.clues.find(({ type }) => type === "image")?.url}
          isLarge
        />
        <b dir="auto">{name}</b>
        {entry.title && <small dir="auto">{entry.title}</small>}
      </div>
      {!isFound && (
        <div class="cells">
          {game.rules.attributes?.map((key) => (
            <Cell {...valueWords(pack, key, entry.attributes[key] ?? null)} result="plain" />
          ))}
        </div>
      )}
    </>
  );
}

/** Only a commitment that this browser saw before the end proves that an answer never changed. */
function ProofLine({ play: { match } }: { play: Play }): VNode {
  const { game } = match;
  const earlier = guessd.notes.of(game.id);
  const proofs = proofsOf(game, earlier);
  const [holds, setHolds] = useState<boolean>();
  useEffect(() => void (isSecureContext && match.verify().then(setHolds)), []);

  if (!isSecureContext) {
    return (
      <p class="proof">{sentences(t("proof.needsHttps"), ...proofs.map((proof) => t("proof.byHand", { ...proof })))}</p>
    );
  }
  if (holds === undefined) return <p class="proof" />;
  const proven = game.rules.adversary ? "proof.adversary" : earlier ? "proof.unchanged" : "proof.matches";
  return (
    <p
      class={classes("proof", holds ? "holds" : "broken")}
      title={proofs.map(({ text, commitment }) => `sha256(${text}) = ${commitment}`).join("\n")}
    >
      <Icon name={holds ? "correct" : "absent"} />
      {t(holds ? proven : "proof.broken", { count: proofs.length })}
    </p>
  );
}
