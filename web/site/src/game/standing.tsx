// What is out of the ordinary about a game: that it is another's, has expired, or counts nowhere.

import type { Bar } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { dayName } from "../language/formats";
import { linkTo } from "../place";
import { startGame } from "../play/begin";
import { Button, classes, useFreshness } from "../ui/controls";
import { NoticeLine, useNotice } from "../ui/notice";
import { useFocus } from "../ui/screen";
import type { Play } from "./play";

export function Standing({ play }: { play: Play }): VNode {
  const { game, barred, isPreview } = play.state.value;
  const { daily, challenge, room, player } = game;
  const remark =
    !player && !challenge && !room
      ? t("standing.noPlayer")
      : daily && !daily.ranked && t("standing.archive", { date: dayName(daily.date) });
  return (
    <div class="standing">
      {barred ? <Barred play={play} why={barred} /> : !isPreview && remark && <p class="muted">{remark}</p>}
    </div>
  );
}

function Barred({ play, why }: { play: Play; why: Bar }): VNode {
  const { pack, preset, rules, daily, challenge } = play.match.game;
  const notice = useNotice();
  const label = t(why === "theirs" ? "standing.playYourOwn" : "game.newGame");
  const samePuzzle = daily ? linkTo("daily", pack, preset, daily.date) : challenge && linkTo("challenge", challenge);
  return (
    <section class={classes("card narrow", useFreshness() && "fresh")}>
      <h2 ref={useFocus()} tabindex={-1}>
        {t(`standing.${why}`)}
      </h2>
      <p>{t(`standing.${why}Why`)}</p>
      {samePuzzle && (daily || why === "theirs") ? (
        <a class="button primary" href={samePuzzle}>
          {label}
        </a>
      ) : (
        <Button class="primary" onClick={() => notice.attempt(() => startGame(pack, { preset, rules }))}>
          {label}
        </Button>
      )}
      <NoticeLine notice={notice} />
    </section>
  );
}
