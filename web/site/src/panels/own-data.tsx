// Downloading and deleting all that the server has of the player.

import { nullOn, Refusal } from "guessd-client";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { t, type MessageId } from "../language/catalogue";
import { redraw } from "../place";
import { call, guessd, timeZone } from "../play/server";
import { forgetPreferences } from "../preferences";
import { Trouble } from "../trouble";
import { announce } from "../ui/banner";
import { Button } from "../ui/controls";
import { closeDialogs, confirmed } from "../ui/dialog";
import { NoticeLine, useNotice } from "../ui/notice";

/** An export has every game, and may be large. */
const EXPORT_TIMEOUT_MS = 60_000;

function clearDevice(news: MessageId): void {
  guessd.forget();
  forgetPreferences();
  closeDialogs();
  history.replaceState(null, "", "#/");
  redraw();
  announce(t(news));
}

export function OwnData(): VNode {
  const notice = useNotice();
  /** A deletion has been sent, and its answer was lost. */
  const isInDoubt = useRef(false);
  const unknownCode = (id: MessageId): string => t(isInDoubt.current ? "data.mayBeDeleted" : id);

  async function erase(): Promise<void> {
    try {
      await guessd.player.delete();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      isInDoubt.current ||= error.isDoubtful;
      if (error.code !== "unauthorized") throw error;
      const alternative = { label: t("data.clearDevice"), run: () => clearDevice("data.deviceCleared") };
      throw new Trouble(unknownCode("data.nothingDeleted"), { alternative });
    }
    clearDevice("data.deleted");
  }

  async function askToErase(): Promise<void> {
    const question = { title: t("data.deleteQuestion"), consequence: t("data.deleteCosts"), yes: t("data.deleteYes") };
    if (await confirmed(question)) notice.attempt(erase);
  }

  async function download(): Promise<void> {
    if (!guessd.player.token) return notice.say(t("data.nothingYet"));
    const data = await call("get", "/v1/players/me/export", {
      query: { time_zone: timeZone },
      timeout: EXPORT_TIMEOUT_MS,
    }).catch(nullOn("unauthorized"));
    if (!data) throw new Trouble(unknownCode("data.nothingDownloaded"));
    const href = URL.createObjectURL(new Blob([JSON.stringify(data, null, 2)], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: "guessd.json" }).click();
  }

  return (
    <div class="stack">
      <h3>{t("data.heading")}</h3>
      <Button onClick={() => notice.attempt(download)}>{t("data.download")}</Button>
      <Button class="danger" onClick={askToErase}>
        {t("data.delete")}
      </Button>
      <NoticeLine notice={notice} />
    </div>
  );
}
