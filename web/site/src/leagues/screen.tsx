// A league's link: for a member, today's results and the standings, and for anyone else the way in.

import type { Pack } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { ModeSelect } from "../panels/mode-select";
import { NameField, useOwnName } from "../panels/name";
import { Standings } from "../panels/leaderboard";
import { fullLinkTo, linkTo, redraw } from "../place";
import { startDaily } from "../play/begin";
import { modesOf } from "../play/dailies";
import { leagueOf, ownLeagues, type League } from "../play/leagues";
import { call, readPack } from "../play/server";
import { Trouble } from "../trouble";
import { Button, Form } from "../ui/controls";
import { CopyBox } from "../ui/copy-box";
import { confirmed } from "../ui/dialog";
import { NoticeLine, useNotice } from "../ui/notice";
import { CardScreen } from "../ui/screen";
import { joinLeague } from "./list";
import { LeagueResults } from "./results";

export async function leagueScreen(label: string, packId: string, preset: string): Promise<VNode> {
  const league = leagueOf(label);
  if (!league || !packId) throw new Trouble(t("refusal.route_not_found"));
  const [pack, own] = await Promise.all([readPack(packId), ownLeagues()]);
  const mode = modesOf(pack).find(({ id }) => id === preset) ?? modesOf(pack)[0];
  if (!own.some((it) => it.label === label)) return <Invitation league={league} pack={pack} />;
  return <Tables league={league} pack={pack} first={mode?.id ?? preset} />;
}

function Invitation({ league, pack }: { league: League; pack: Pack }): VNode {
  const notice = useNotice();
  const name = useOwnName();
  return (
    <CardScreen title={league.name}>
      <p>{t("leagues.invited", { pack: pack.name })}</p>
      <Form class="inline" onSubmit={() => notice.attempt(() => joinLeague(league.label, name.value).then(redraw))}>
        <NameField name={name} isRequired />
        <button class="primary">{t("room.join")}</button>
      </Form>
      <NoticeLine notice={notice} />
    </CardScreen>
  );
}

function Tables({ league: { label, name }, pack, first }: { league: League; pack: Pack; first: string }): VNode {
  const notice = useNotice();
  const [preset, setPreset] = useState(first);

  async function leave(): Promise<void> {
    await call("delete", "/v1/groups/{group}/members/me", { path: { group: label } });
    location.assign(linkTo());
  }

  async function askToLeave(): Promise<void> {
    const question = {
      title: t("leagues.leaveQuestion"),
      consequence: t("leagues.leaveCosts"),
      yes: t("room.leaveShort"),
    };
    if (await confirmed(question)) notice.attempt(leave);
  }

  return (
    <CardScreen title={name}>
      <ModeSelect presets={modesOf(pack)} value={preset} onChange={setPreset} />
      <h2>{t("leaderboard.today", { pack: pack.name })}</h2>
      <LeagueResults pack={pack} preset={preset} date="today" group={label} />
      <Button class="primary" onClick={() => notice.attempt(() => startDaily(pack.id, { preset }))}>
        {t("home.todaysPuzzle")}
      </Button>
      <NoticeLine notice={notice} />
      <h2>{t("standings.title")}</h2>
      <Standings pack={pack} preset={preset} group={label} />
      <CopyBox label={t("leagues.invite")} text={fullLinkTo("league", label, pack.id)} />
      <Button class="quiet" onClick={askToLeave}>
        {t("leagues.leave")}
      </Button>
    </CardScreen>
  );
}
