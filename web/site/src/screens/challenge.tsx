// A challenge's link: a game for a friend, and the results for whoever sent it.

import { nullOn, type Pack, type Schemas } from "guessd-client";
import type { VNode } from "preact";
import { t, type MessageId } from "../language/catalogue";
import { dayName, facts, number } from "../language/formats";
import { summary } from "../language/packs";
import { playerName, resultWords } from "../language/people";
import { NameField, signUpAs, useOwnName } from "../panels/name";
import { fullLinkTo, linkTo, redraw } from "../place";
import { ONLY_BEGIN, wayToGame } from "../play/begin";
import { ownChallenges } from "../play/challenges";
import { call, guessd, readPack } from "../play/server";
import { Button, Form } from "../ui/controls";
import { CopyBox } from "../ui/copy-box";
import { Figures, Table, WinsChart } from "../ui/figures";
import { NoticeLine, useNotice } from "../ui/notice";
import { CardScreen } from "../ui/screen";

type Challenge = Schemas["Challenge"];

export async function challengeScreen(code: string, wantsResults: boolean, stay: AbortSignal): Promise<VNode | null> {
  if (stay.aborted) return null;
  const goTo = wayToGame("replace");
  /** False where the player has had their try, and that game is gone. */
  async function play(): Promise<boolean> {
    const match = await guessd.accept(code, ONLY_BEGIN).catch(nullOn("forbidden", "game_not_found"));
    if (match) goTo(match.game);
    return match !== null;
  }

  const isMadeHere = ownChallenges().some((own) => own.code === code);
  const isBegun = guessd.notes.all.some((note) => note.challenge === code);
  if (isBegun && !isMadeHere && !wantsResults && (await play())) return null;

  const [challenge, me] = await Promise.all([
    call("get", "/v1/challenges/{code}", { path: { code } }),
    guessd.player.findId(),
  ]);
  const isOwn = isMadeHere || (me !== null && challenge.sender?.id === me);
  const mayPlay = !isOwn && !wantsResults && !isBegun;
  if (mayPlay && !challenge.to_beat && (await play())) return null;

  const pack = await readPack(challenge.pack).catch(nullOn("pack_not_found"));
  if (mayPlay && challenge.to_beat) return <Dare challenge={challenge} pack={pack} play={play} />;
  const { items } = await call("get", "/v1/challenges/{code}/results", { path: { code } });
  const title: MessageId = isOwn ? "challenge.yours" : wantsResults ? "challenge.results" : "challenge.tried";
  return (
    <CardScreen title={t(title)}>
      <p class="muted">
        {t("challenge.until", { pack: pack?.name ?? challenge.pack, date: dayName(Date.parse(challenge.expires_at)) })}
      </p>
      {!isOwn && <ScoreToBeat challenge={challenge} />}
      <Results challenge={challenge} results={items} />
      {isOwn && <CopyBox label={t("copy.linkToSend")} text={fullLinkTo("challenge", code)} />}
      <Button onClick={redraw}>{t("challenge.refresh")}</Button>
    </CardScreen>
  );
}

interface DareProps {
  challenge: Challenge;
  pack: Pack | null;
  play: () => Promise<boolean>;
}

/** Says who sent it, and asks for the name that they will see. */
function Dare({ challenge, pack, play }: DareProps): VNode {
  const name = useOwnName();
  const notice = useNotice();
  const sender = challenge.sender?.name;
  async function accept(): Promise<void> {
    // With no name there is no need of a player either.
    if (name.value.trim()) await signUpAs(name.value);
    if (!(await play())) location.replace(linkTo("challenge", challenge.code, "results"));
  }
  return (
    <CardScreen title={sender ? t("challenge.from", { name: sender }) : t("challenge.fromFriend")}>
      {pack && <p class="muted">{facts(pack.name, summary(pack, challenge.preset, challenge.rules))}</p>}
      <ScoreToBeat challenge={challenge} />
      <Form class="inline" onSubmit={() => notice.attempt(accept)}>
        <NameField name={name} />
        <button class="primary">{t("home.play")}</button>
      </Form>
      <NoticeLine notice={notice} />
    </CardScreen>
  );
}

function ScoreToBeat({ challenge: { to_beat: result } }: { challenge: Challenge }): VNode | null {
  return result && <p>{t("challenge.toBeat", { result: resultWords(result) })}</p>;
}

function Results({ challenge, results }: { challenge: Challenge; results: Schemas["ChallengeResult"][] }): VNode {
  if (!challenge.played) return <p>{t("challenge.nobodyYet")}</p>;
  const me = guessd.player.id;
  const rows = results.map((result) => ({
    cells: [
      dayName(Date.parse(result.finished_at), { month: "short", day: "numeric" }),
      result.player ? playerName(result.player, me) : t("player.someone"),
      resultWords(result),
    ],
    isOwn: result.player?.id === me,
  }));
  return (
    <>
      <Figures
        values={[
          [t("challenge.finished"), number(challenge.played)],
          [t("stats.won"), number(challenge.won)],
        ]}
      />
      <WinsChart distribution={challenge.distribution} />
      {rows.length > 0 && <Table headings={[t("table.date"), t("table.player"), t("table.result")]} rows={rows} />}
    </>
  );
}
