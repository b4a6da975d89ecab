// The front page: a card for each pack that the server offers.

import type { Pack } from "guessd-client";
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { locale, t } from "../language/catalogue";
import { translated } from "../language/translation";
import { loaded } from "../load";
import { dailyOutcomes, openGames } from "../play/games";
import { ownRooms } from "../play/rooms";
import { call } from "../play/server";
import { Button } from "../ui/controls";
import { NoticeLine, useAnswer, useNotice } from "../ui/notice";
import { useFocus, useTitle } from "../ui/screen";
import { PackCard, type Unfinished } from "./card";

let lastScroll = 0;

async function allPacks(): Promise<Pack[]> {
  const packs: Pack[] = [];
  let cursor: string | undefined;
  do {
    const page = await call("get", "/v1/packs", { query: { cursor, language: locale() } });
    packs.push(...page.items.map(translated));
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  // The games that need no knowledge come first.
  return packs.sort((a, b) => Number(a.kind === "catalog") - Number(b.kind === "catalog"));
}

async function readUnfinished(): Promise<Unfinished> {
  const games = await openGames();
  return { games, rooms: await ownRooms() };
}

export async function homeScreen(stay: AbortSignal): Promise<VNode> {
  // The cards wait for their links, which would else move the buttons under a finger.
  const [packs, unfinished] = await Promise.all([allPacks(), readUnfinished().catch(() => null)]);
  return <Home packs={packs} first={unfinished} stay={stay} />;
}

function Home({ packs, first, stay }: { packs: Pack[]; first: Unfinished | null; stay: AbortSignal }): VNode {
  const notice = useNotice();
  const heading = useFocus<HTMLHeadingElement>();
  const [outcomes] = useState(dailyOutcomes);
  const unfinished = useAnswer(notice, async () => first ?? readUnfinished()) ?? first;
  const credits = new Set(packs.flatMap((pack) => pack.credit ?? []));
  const join = async (): Promise<void> => (await loaded(import("../room/dialogs"))).openJoining();

  useTitle();
  useLayoutEffect(() => {
    scrollTo(0, lastScroll);
    stay.addEventListener("abort", () => (lastScroll = scrollY));
  }, []);

  return (
    <div class="home">
      <div class="hero">
        <h1 ref={heading} tabindex={-1}>
          {t("home.heading")}
        </h1>
        <p>{t("home.tagline")}</p>
        <Button class="quiet" icon="friends" onClick={() => notice.attempt(join)}>
          {t("home.joinRoom")}
        </Button>
        <NoticeLine notice={notice} />
      </div>
      <div class="packs">
        {packs.map((pack) => (
          <PackCard key={pack.id} pack={pack} unfinished={unfinished} outcomes={outcomes} />
        ))}
      </div>
      <footer>
        {[...credits].map((credit) => (
          <p dir="auto">{credit}</p>
        ))}
        <p>
          <a href="docs">{t("home.api")}</a>
        </p>
      </footer>
    </div>
  );
}
