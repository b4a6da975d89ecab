// The frame of the page, and in it the screen that the URL names.

import { signal } from "@preact/signals";
import { Fragment, type VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { gameScreen } from "./game/screen";
import { homeScreen } from "./home/screen";
import iconUrl from "./icon.svg";
import { loadLanguage, t } from "./language/catalogue";
import { loaded } from "./load";
import { moveOn, onRedraw, partsOfPlace } from "./place";
import { guessd, readPack } from "./play/server";
import { onChangeInAnotherTab } from "./preferences";
import { site, siteName } from "./site";
import { announce, Banner } from "./ui/banner";
import { IconButton } from "./ui/controls";
import { closeDialogs, Dialogs } from "./ui/dialog";
import { Notice, NoticeLine } from "./ui/notice";
import { tools } from "./ui/screen";
import type { Trouble } from "./trouble";

const screen = signal<VNode | null>(null);

/** Null where the link only leads on to a game. */
async function screenHere(stay: AbortSignal): Promise<VNode | null> {
  const [name, id = "", second = "", third = ""] = partsOfPlace();
  switch (name) {
    case "game":
      return gameScreen(id, stay);
    case "challenge":
      return (await loaded(import("./screens/challenge"))).challengeScreen(
        id.toLowerCase(),
        second === "results",
        stay,
      );
    case "daily":
      return (await loaded(import("./screens/invitation"))).invitationScreen(id, second, third, stay);
    case "room":
      return (await loaded(import("./room/screen"))).roomScreen(id, stay);
    case "pack":
      return (await loaded(import("./home/modes"))).modesScreen(await readPack(id), false);
    case "practice":
      return (await loaded(import("./screens/practice"))).practiceScreen(id);
    case "archive":
      return (await loaded(import("./screens/archive"))).archiveScreen(id, second, third);
    case "league":
      return (await loaded(import("./leagues/screen"))).leagueScreen(id, second, third);
    default:
      return homeScreen(stay);
  }
}

export function draw(): void {
  const stay = moveOn();
  const notice = new Notice();
  screen.value = <Opening notice={notice} />;
  scrollTo(0, 0);
  notice.attempt(async () => {
    const next = await screenHere(stay);
    if (next && !stay.aborted) screen.value = <Fragment key={stay}>{next}</Fragment>;
  });
}

function Opening({ notice }: { notice: Notice }): VNode {
  return (
    <section class="card narrow opening">
      <h1>{t("page.didNotOpen")}</h1>
      <NoticeLine notice={notice} />
      <a class="button" href="#/">
        {t("page.allGames")}
      </a>
    </section>
  );
}

function arrive(): void {
  closeDialogs();
  draw();
}

function fromSettings(name: "openSettings" | "startAfresh"): void {
  loaded(import("./panels/settings")).then(
    (settings) => settings[name](),
    (trouble: Trouble) => announce(trouble.message, trouble.alternative),
  );
}

function watchPlayer(): void {
  let announced = "";
  guessd.player.subscribe(() => {
    if (!guessd.player.isUnknown || announced === guessd.player.token) return;
    announced = guessd.player.token;
    announce(t("player.unknown"), { label: t("player.startAfresh"), run: () => fromSettings("startAfresh") });
  });
}

function listen(): void {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", arrive);
  onRedraw(draw);
  watchPlayer();
  onChangeInAnotherTab(({ isErased, hasNewPlayer, hasNewLanguage }) => {
    if (isErased) history.replaceState(null, "", "#/");
    if (isErased || hasNewPlayer) arrive();
    if (hasNewLanguage) loadLanguage().then(draw, () => null);
  });
}

export function App(): VNode {
  const logo = site.logo ?? site.icon ?? (!site.name && iconUrl);
  useLayoutEffect(listen, []);
  return (
    <>
      <header>
        <a class="brand" href="#/" translate={false}>
          {logo && <img src={logo} alt="" />}
          <span>{siteName}</span>
        </a>
        <span class="tools">{tools.value}</span>
        <IconButton icon="settings" label={t("settings.title")} onClick={() => fromSettings("openSettings")} />
      </header>
      <Banner />
      <main>{screen.value}</main>
      <Dialogs />
    </>
  );
}
