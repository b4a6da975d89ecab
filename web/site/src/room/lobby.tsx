// A room between its rounds: who is here, how the last round went, and the way in for others.

import { Refusal, type Pack, type Room, type Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../language/catalogue";
import { allOf, duration, facts, number } from "../language/formats";
import { presetName, spelled } from "../language/packs";
import { outcomeWords, playerName } from "../language/people";
import { NameField, signUpAs, useOwnName } from "../panels/name";
import { fullLinkTo } from "../place";
import { isMember, wasMember } from "../play/rooms";
import { call, guessd } from "../play/server";
import { Button, classes, Form, IconButton, useFreshness } from "../ui/controls";
import { CopyBox } from "../ui/copy-box";
import { confirmed } from "../ui/dialog";
import { Table } from "../ui/figures";
import { NoticeLine, useNotice, type Notice } from "../ui/notice";
import { useFocus } from "../ui/screen";
import { HostButton, LeaveButton } from "./buttons";
import { isHost, memberName, type RoomProps } from "./members";

export function Lobby({ feed, room, pack }: RoomProps & { pack: Pack }): VNode {
  const { code, round, seconds } = room;
  const notice = useNotice();
  const isInPlay = round?.over === false;
  const time = seconds % 60 ? duration(seconds) : t("time.minutes", { count: seconds / 60 });
  return (
    <section class={classes("card narrow lobby", useFreshness() && "fresh")}>
      <h2 ref={useFocus()} tabindex={-1}>
        {round?.over ? verdict(room) : t(isInPlay ? "room.inPlay" : "room.waiting")}
      </h2>
      {round?.over && <Outcome pack={pack} room={room} round={round} />}
      {!isMember(room) && <Entrance feed={feed} room={room} notice={notice} />}
      {isHost(room) && !isInPlay && (
        <Button class="primary" onClick={() => notice.attempt(() => feed.startRound())}>
          {t(round ? "room.rematch" : "room.start")}
        </Button>
      )}
      {isMember(room) && (isInPlay || !isHost(room)) && (
        <p class="muted">
          {isInPlay ? t("room.nextRound") : t("room.hostStarts", { name: memberName(room, room.host) })}
        </p>
      )}
      {isMember(room) && <HostButton feed={feed} room={room} notice={notice} />}
      <NoticeLine notice={notice} />
      <Members room={room} notice={notice} />
      <p class="room-code">
        <small>{t("room.code")}</small>
        <b translate={false} dir="ltr">{`${code.slice(0, 4)} ${code.slice(4)}`}</b>
      </p>
      <CopyBox label={t("copy.linkToSend")} text={fullLinkTo("room", code)} />
      <small>
        {facts(pack.name, presetName(pack, room.preset), t(`room.${room.play}`), t("room.timeARound", { time }))}
      </small>
      {isMember(room) && <LeaveButton feed={feed} room={room} notice={notice} label={t("room.leave")} />}
    </section>
  );
}

/** The form to join, or for a member whom the host has removed, word of that. */
function Entrance({ feed, room, notice }: RoomProps & { notice: Notice }): VNode | null {
  const name = useOwnName();
  // One who was here and is no member may also have left on another device. Only the server can tell.
  const [isRemoved, setRemoved] = useState(wasMember(room) ? null : false);
  useEffect(() => {
    if (isRemoved !== null) return;
    call("get", "/v1/rooms/{code}/games/me", { path: { code: room.code } }).then(
      () => setRemoved(false),
      (error) => setRemoved(error instanceof Refusal && error.params.reason === "removed"),
    );
  }, []);

  async function join(): Promise<void> {
    await signUpAs(name.value);
    await feed.join();
  }

  if (isRemoved === null) return null;
  if (isRemoved) {
    return (
      <p class="notice refusal" role="alert">
        {t("refusal.forbidden.removed")}
      </p>
    );
  }
  return (
    <Form class="inline" onSubmit={() => notice.attempt(join)}>
      <NameField name={name} />
      <button class="primary">{t("room.join")}</button>
    </Form>
  );
}

function Members({ room, notice }: { room: Room; notice: Notice }): VNode {
  async function askToRemove(member: Schemas["RoomMember"]): Promise<void> {
    const title = t("room.removeQuestion", { name: playerName(member, null) });
    if (!(await confirmed({ title, consequence: t("room.removeCosts"), yes: t("room.removeYes") }))) return;
    notice.attempt(() => call("delete", "/v1/rooms/{code}/members/{id}", { path: { code: room.code, id: member.id } }));
  }
  // A host who has taken over cannot remove those who were here first.
  const hostAt = room.members.findIndex(({ id }) => id === room.host);
  return (
    <ul class="members">
      {room.members.map((member, at) => {
        const { id, wins } = member;
        const name = playerName(member, guessd.player.id);
        return (
          <li key={id}>
            <span>
              <bdi>{name}</bdi>
            </span>
            <small>{facts(id === room.host && t("room.hostMark"), wins > 0 && t("count.wins", { count: wins }))}</small>
            {isHost(room) && at > hostAt && (
              <IconButton icon="absent" label={t("room.remove", { name })} onClick={() => askToRemove(member)} />
            )}
          </li>
        );
      })}
    </ul>
  );
}

function verdict(room: Room): string {
  const winners = room.round?.results.filter(({ rank }) => rank === 1).map(({ player }) => player) ?? [];
  if (winners.length === 0) return t("room.nobodySolved");
  if (room.play === "together") return t("room.solvedTogether");
  if (winners.some((id) => id === guessd.player.id)) return t("room.youWon");
  return t("room.theyWon", { count: winners.length, names: allOf(winners.map((id) => memberName(room, id))) });
}

function Outcome({ pack, room, round }: { pack: Pack; room: Room; round: Schemas["Round"] }): VNode {
  const ranked = round.results.toSorted((a, b) => (a.rank ?? Infinity) - (b.rank ?? Infinity) || 0);
  const rows = ranked.map(({ player, rank, status, marks, seconds }) => ({
    cells: [
      rank ? number(rank) : "–",
      memberName(room, player),
      outcomeWords(status, marks.length),
      rank ? duration(seconds ?? 0) : "",
    ],
    isOwn: player === guessd.player.id,
  }));
  const headings = [t("table.rank"), t("table.player"), t("table.result"), t("table.time")];
  return (
    <div class="stack">
      {round.secret && <p>{rich("room.answerWas", { answer: spelled(pack, round.secret) })}</p>}
      {room.play === "race" && rows.length > 0 && <Table headings={headings} rows={rows} />}
      {room.play === "race" && ranked.some(({ rank }) => rank) && <small>{t("room.ranking")}</small>}
    </div>
  );
}
