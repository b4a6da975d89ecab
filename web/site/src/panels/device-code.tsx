// The player's token, as a code to take to another device.

import { useSignal } from "@preact/signals";
import { nullOn } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { redraw } from "../place";
import { call, guessd } from "../play/server";
import { Trouble } from "../trouble";
import { dismissNews } from "../ui/banner";
import { Button, Field, Form, VERBATIM } from "../ui/controls";
import { CopyBox } from "../ui/copy-box";
import { confirmed } from "../ui/dialog";
import { NoticeLine, useNotice } from "../ui/notice";

const { player } = guessd;

function mayLeavePlayer(title: string, yes: string): Promise<boolean> {
  const more = <CopyBox label={t("code.leaving")} text={player.token} />;
  return confirmed({ title, consequence: t("code.leavingCosts"), more, yes });
}

/** Gives up a code that the server does not know. The next game makes a new player. */
export async function startAfresh(): Promise<void> {
  if (!(await mayLeavePlayer(t("code.afreshQuestion"), t("player.startAfresh")))) return;
  player.signOut();
  dismissNews();
  redraw();
}

export function DeviceCode({ onNewPlayer }: { onNewPlayer: () => void }): VNode {
  const notice = useNotice();
  const [shown, setShown] = useState("");
  const entered = useSignal("");

  async function showCode(): Promise<void> {
    if (!(await player.signUp())) throw new Trouble(t("refusal.unauthorized"));
    setShown(player.token);
  }

  async function askForNewCode(): Promise<void> {
    const question = { title: t("code.newQuestion"), consequence: t("code.newCosts"), yes: t("code.newYes") };
    if (await confirmed(question)) notice.attempt(async () => setShown(await player.replaceToken()));
  }

  async function checkCode(): Promise<void> {
    const token = entered.value.trim();
    const isKnown =
      /^\w+$/.test(token) &&
      (await call("get", "/v1/players/me", { token }).catch(nullOn("unauthorized", "forbidden")));
    if (!isKnown) throw new Trouble(t("code.noSuchCode"));
    askToTake(token);
  }

  async function askToTake(token: string): Promise<void> {
    const hasOther = player.token !== "" && player.token !== token;
    if (hasOther && !(await mayLeavePlayer(t("code.replaceQuestion"), t("code.replaceYes")))) return;
    notice.attempt(() => take(token), take);
  }

  async function take(token: string): Promise<void> {
    await player.use(token);
    entered.value = "";
    setShown("");
    notice.say(t("code.taken"));
    dismissNews();
    onNewPlayer();
    redraw();
  }

  return (
    <div class="stack">
      <h3>{t("code.heading")}</h3>
      <Button onClick={() => notice.attempt(showCode)}>{t("code.show")}</Button>
      {shown && <CopyBox key={shown} label={t("code.yours")} text={shown} />}
      {shown && <Button onClick={askForNewCode}>{t("code.getNew")}</Button>}
      <Form class="inline" onSubmit={() => notice.attempt(checkCode)}>
        <Field label={t("code.enter")}>
          <input
            required
            dir="ltr"
            {...VERBATIM}
            value={entered.value}
            onInput={({ currentTarget }) => (entered.value = currentTarget.value)}
          />
        </Field>
        <button>{t("code.use")}</button>
      </Form>
      <NoticeLine notice={notice} />
    </div>
  );
}
