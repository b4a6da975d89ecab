// The frame of the console, and in it the screen that the URL names.

import iconUrl from "guessd-site/src/icon.svg";
import { Icon, type IconName } from "guessd-site/src/ui/icon";
import type { VNode } from "preact";
import { ROOT, token } from "./api";
import { CalendarScreen } from "./calendar/screen";
import { GameScreen } from "./games/screen";
import { GamesScreen } from "./games/list";
import { OverviewScreen } from "./overview/screen";
import { linkTo, place } from "./place";
import { PlayersScreen } from "./players/screen";
import { ServerScreen } from "./server/screen";
import { SignIn, useLinkCode } from "./server/sign-in";
import { SiteScreen } from "./site/screen";
import { Dialogs } from "./ui/dialog";

const SECTIONS: [id: string, label: string, icon: IconName][] = [
  ["", "Overview", "stats"],
  ["games", "Games", "underWay"],
  ["calendar", "Calendar", "daily"],
  ["site", "Site", "flag"],
  ["players", "Players", "friends"],
  ["server", "Server", "settings"],
];

function Screen(): VNode {
  const [section, id, ...rest] = place.value;
  switch (section) {
    case "games":
      return id ? <GameScreen key={id} id={id} place={rest} /> : <GamesScreen />;
    case "calendar":
      return <CalendarScreen />;
    case "site":
      return <SiteScreen />;
    case "players":
      return <PlayersScreen />;
    case "server":
      return <ServerScreen />;
    default:
      return <OverviewScreen />;
  }
}

export function App(): VNode {
  const link = useLinkCode();
  const isSignedIn = token.value !== "" && !link.isBusy;
  return (
    <div class="console">
      <header>
        <a class="brand" href="#/">
          <img src={iconUrl} alt="" />
          <span>Console</span>
        </a>
        <a class="tools" href={ROOT.href} target="_blank">
          Open the site
        </a>
      </header>
      {isSignedIn && (
        <nav class="sections" aria-label="Sections">
          {SECTIONS.map(([id, label, icon]) => (
            <a href={linkTo(id)} aria-current={(place.value[0] ?? "") === id ? "page" : undefined}>
              <Icon name={icon} />
              {label}
            </a>
          ))}
        </nav>
      )}
      <main class="stack">{isSignedIn ? <Screen /> : <SignIn link={link} />}</main>
      {isSignedIn && <Dialogs />}
    </div>
  );
}
