// The player's leagues, and starting one.

import { useSignal } from "@preact/signals";
import type { Pack } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { Leaderboard } from "../panels/leaderboard";
import { ModeSelect } from "../panels/mode-select";
import { NameField, signUpAs, useOwnName } from "../panels/name";
import { linkTo } from "../place";
import { modesOf } from "../play/dailies";
import { MAX_LEAGUE_NAME, newLabel, ownLeagues } from "../play/leagues";
import { call } from "../play/server";
import { site } from "../site";
import { Button, Field, Form } from "../ui/controls";
import { Dialog, openDialog } from "../ui/dialog";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";

export const openLeagues = (pack: Pack, preset: string): void =>
  void openDialog(<Leagues pack={pack} preset={preset} />);

export async function joinLeague(group: string, name: string): Promise<void> {
  await signUpAs(name);
  await call("put", "/v1/groups/{group}/members/me", { path: { group } });
}

function Leagues({ pack, preset }: { pack: Pack; preset: string }): VNode {
  const notice = useNotice();
  const leagues = useAnswer(notice, ownLeagues);
  const ownName = useOwnName();
  const name = useSignal("");

  /** Trying again joins the same league, and makes no second. */
  function start(): void {
    const label = newLabel(name.value);
    notice.attempt(async () => {
      await joinLeague(label, ownName.value);
      location.assign(linkTo("league", label, pack.id, preset));
    });
  }

  return (
    <Dialog title={t("leagues.title")}>
      <p class="muted">{t("leagues.about")}</p>
      <div class="links">
        {leagues?.map(({ label, name }) => (
          <a class="button" href={linkTo("league", label, pack.id, preset)}>
            <span>{name}</span>
          </a>
        ))}
      </div>
      {site.leaderboard === "everyone" && (
        <Button icon="board" onClick={() => openDialog(<Everyone pack={pack} first={preset} />)}>
          {t("home.todaysLeaderboard")}
        </Button>
      )}
      <h3>{t("leagues.start")}</h3>
      <Form class="stack" onSubmit={start}>
        <Field label={t("leagues.name")}>
          <input
            required
            pattern=".*\S.*"
            maxlength={MAX_LEAGUE_NAME}
            dir="auto"
            value={name.value}
            onInput={({ currentTarget }) => (name.value = currentTarget.value)}
          />
        </Field>
        <NameField name={ownName} isRequired />
        <NoticeLine notice={notice} />
        <button class="primary">{t("leagues.start")}</button>
      </Form>
    </Dialog>
  );
}

function Everyone({ pack, first }: { pack: Pack; first: string }): VNode {
  const [preset, setPreset] = useState(first);
  return (
    <Dialog title={t("leaderboard.today", { pack: pack.name })}>
      <ModeSelect presets={modesOf(pack)} value={preset} onChange={setPreset} />
      <Leaderboard key={preset} pack={pack} preset={preset} date="today" />
    </Dialog>
  );
}
