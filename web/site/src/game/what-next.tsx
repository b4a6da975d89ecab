// What a player can do once their game is over: play again, share it, or pass it on to a friend.

import type { Game, Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Today } from "../home/today";
import { locale, t } from "../language/catalogue";
import { NameForm } from "../panels/name";
import { openStats } from "../panels/stats";
import { fullLinkTo, linkTo } from "../place";
import { startGame } from "../play/begin";
import { challengeFrom } from "../play/challenges";
import { dailyOutcomes } from "../play/games";
import { call } from "../play/server";
import { recall } from "../preferences";
import { Button } from "../ui/controls";
import { CopyBox } from "../ui/copy-box";
import { NoticeLine, useNotice } from "../ui/notice";

const COLOUR_BLIND_EMOJI: Record<string, string> = { "🟩": "🟦", "🟨": "🟧", "🟥": "⬛", "🟢": "🔵" };

/** Share text in the colours that the player saw. Its first line is no hint. */
function inPalette(text: string): string {
  const recoloured = (row: string): string => [...row].map((emoji) => COLOUR_BLIND_EMOJI[emoji] ?? emoji).join("");
  return recall("colourBlind") ? text.replace(/\n.*/g, recoloured) : text;
}

export function WhatNext({ pack, game }: { pack: Pack; game: Game }): VNode {
  const { id, preset, rules, daily } = game;
  const notice = useNotice();
  const [shared, setShared] = useState<VNode | null>(null);
  const [outcomes] = useState(() => daily && dailyOutcomes());
  /** A new key makes a new box, which copies again. */
  const show = (box: VNode): void =>
    setShared(
      <div class="stack" key={box}>
        {box}
      </div>,
    );

  async function share(): Promise<void> {
    const { text } = await call("get", "/v1/games/{id}/share", { path: { id }, query: { language: locale() } });
    show(<CopyBox label={t("end.yourResult")} text={inPalette(text)} copiesAtOnce />);
  }

  const challenge = async (): Promise<void> => show(<ChallengeLink challenge={await challengeFrom(game)} />);

  function invite({ number, date }: Schemas["GameDaily"]): void {
    const link = fullLinkTo("daily", pack.id, preset, date);
    show(<CopyBox label={t("end.linkToDaily", { number })} text={link} copiesAtOnce />);
  }

  return (
    <>
      <div class="buttons">
        {!game.room && (
          <Button class="primary" onClick={() => notice.attempt(() => startGame(pack.id, { preset, rules }))}>
            {t(daily ? "end.playAnother" : "end.playAgain")}
          </Button>
        )}
        <Button onClick={() => notice.attempt(share)}>{t("end.share")}</Button>
        {daily && <Button onClick={() => invite(daily)}>{t("end.invite")}</Button>}
        {!daily && !rules.adversary && <Button onClick={() => notice.attempt(challenge)}>{t("end.challenge")}</Button>}
        {!game.room && <Button onClick={() => openStats(pack, preset)}>{t("stats.title")}</Button>}
      </div>
      {game.challenge && <a href={linkTo("challenge", game.challenge, "results")}>{t("end.seeOthers")}</a>}
      <NoticeLine notice={notice} />
      {shared}
      {outcomes && <Today pack={pack} preset={preset} outcomes={outcomes} notice={notice} />}
    </>
  );
}

function ChallengeLink({ challenge }: { challenge: Schemas["Challenge"] }): VNode {
  const { code, played, won, sender } = challenge;
  return (
    <>
      <CopyBox label={t("end.linkToPuzzle")} text={fullLinkTo("challenge", code)} copiesAtOnce />
      {sender && !sender.name && <NameForm label={t("name.forFriend")} />}
      <p>
        <a href={linkTo("challenge", code)}>
          {played ? t("challenge.totals", { played, won }) : t("challenge.nobodyYet")}
        </a>
      </p>
    </>
  );
}
