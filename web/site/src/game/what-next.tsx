// What a player can do once their game is over: go on to the next, share it, or pass it on to a friend.

import type { Game, Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { presetOf } from "../language/packs";
import { DayShare } from "../panels/day-share";
import { NameForm } from "../panels/name";
import { openStats } from "../panels/open";
import { fullLinkTo, linkTo } from "../place";
import { startDaily, startGame } from "../play/begin";
import { challengeFrom } from "../play/challenges";
import { modesOf, nextMode, readProgress, type ProgressOf } from "../play/dailies";
import { gameShare, linkToPuzzle } from "../play/share";
import { Button, classes } from "../ui/controls";
import { CopyBox, useSharing } from "../ui/copy-box";
import { ModeIcon } from "../ui/mode";
import { NoticeLine, useNotice, type Notice } from "../ui/notice";

export function WhatNext({ pack, game }: { pack: Pack; game: Game }): VNode {
  const { preset, rules, daily, room } = game;
  const notice = useNotice();
  const [link, setLink] = useState<VNode | null>(null);
  const [result, share] = useSharing(t("end.yourResult"), () => gameShare(pack, game));
  const isArchive = daily !== null && !daily.ranked && game.player !== null;
  const hasOtherModes = daily !== null && !isArchive && modesOf(pack).length > 1;
  const isFree = !presetOf(pack, preset)?.daily_only;
  const challenge = async (): Promise<void> => setLink(<ChallengeLink challenge={await challengeFrom(game)} />);
  const invite = ({ number }: Schemas["GameDaily"]): void =>
    setLink(<CopyBox label={t("end.linkToDaily", { number })} text={linkToPuzzle(game)} copiesAtOnce />);

  return (
    <>
      {hasOtherModes && <NextMode pack={pack} preset={preset} date={daily.date} notice={notice} />}
      <div class="buttons">
        <Button
          class={classes(daily && !hasOtherModes && "primary")}
          icon="share"
          onClick={() => notice.attempt(share)}
        >
          {t("end.share")}
        </Button>
        {daily && <Button onClick={() => invite(daily)}>{t("end.invite")}</Button>}
        {!daily && !rules.adversary && isFree && (
          <Button onClick={() => notice.attempt(challenge)}>{t("end.challenge")}</Button>
        )}
        {!room && <Button onClick={() => notice.attempt(() => openStats(pack, preset))}>{t("stats.title")}</Button>}
        {!room && isFree && (
          <Button
            class={classes(!daily && "primary")}
            onClick={() => notice.attempt(() => startGame(pack.id, { preset, rules }))}
          >
            {t(daily ? "end.practice" : "end.playAgain")}
          </Button>
        )}
      </div>
      {isArchive && <a href={linkTo("archive", pack.id, preset, daily.date.slice(0, 7))}>{t("archive.title")}</a>}
      {game.challenge && <a href={linkTo("challenge", game.challenge, "results")}>{t("end.seeOthers")}</a>}
      <NoticeLine notice={notice} />
      {result}
      {link}
    </>
  );
}

/** The next mode that has not been played, and after the last, one share for them all. */
function NextMode({ pack, preset, date, notice }: { pack: Pack; preset: string; date: string; notice: Notice }): VNode {
  const [known, setKnown] = useState<{ progressOf: ProgressOf }>();
  useEffect(() => void readProgress().then((progressOf) => setKnown({ progressOf })), []);
  const next = known && nextMode(pack, preset, date, known.progressOf);
  return (
    <div class="stack next-mode">
      {next && (
        <Button class="primary" onClick={() => notice.attempt(() => startDaily(pack.id, { preset: next.id, date }))}>
          <ModeIcon preset={next} />
          {t("end.nextMode", { preset: next.name })}
        </Button>
      )}
      {known && !next && <DayShare pack={pack} date={date} progressOf={known.progressOf} isMain />}
    </div>
  );
}

function ChallengeLink({ challenge }: { challenge: Schemas["Challenge"] }): VNode {
  const { code, played, won, sender } = challenge;
  return (
    <div class="stack sent-challenge">
      <CopyBox label={t("end.linkToPuzzle")} text={fullLinkTo("challenge", code)} copiesAtOnce />
      {sender && !sender.name && <NameForm label={t("name.forFriend")} />}
      <p>
        <a href={linkTo("challenge", code)}>
          {played ? t("challenge.totals", { played, won }) : t("challenge.nobodyYet")}
        </a>
      </p>
    </div>
  );
}
