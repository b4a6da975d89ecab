// The colours that the others have earned in a round, and none of their guesses.

import type { Room, Schemas, Slot } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { outcomeWords } from "../language/people";
import { guessd } from "../play/server";
import { memberName } from "./members";

type Result = Schemas["RoundResult"];

const ROWS_SHOWN = 6;

export function Rivals({ room }: { room: Room }): VNode | null {
  const results = room.round?.results ?? [];
  const others = results.filter(({ player }) => player !== guessd.player.id);
  // In `together` all have the same result, which a watcher is shown once.
  const shown = room.play === "race" ? others : others.slice(0, others.length < results.length ? 0 : 1);
  if (shown.length === 0) return null;
  return (
    <>
      <div class="rivals" role="group" aria-label={t("room.others")} tabindex={0}>
        {shown.map((result) => (
          <Rival key={result.player} room={room} result={result} />
        ))}
      </div>
      {/* A screen reader hears only of a game's end, so that it can read the player's own. */}
      <div class="unseen" aria-live="polite">
        {shown.map((result) => result.status !== "playing" && <p key={result.player}>{resultWords(room, result)}</p>)}
      </div>
    </>
  );
}

function nameOf(room: Room, { player }: Result): string {
  return room.play === "race" ? memberName(room, player) : t("room.everyone");
}

function resultWords(room: Room, result: Result): string {
  const last = result.marks.at(-1) ?? [];
  const count = (slot: Slot): number => last.filter((mark) => mark === slot).length;
  return t(result.status === "playing" && last.length > 0 ? "room.rivalWithMarks" : "room.rival", {
    name: nameOf(room, result),
    outcome: outcomeWords(result.status, result.marks.length),
    right: count("correct"),
    near: count("present"),
  });
}

function Rival({ room, result }: { room: Room; result: Result }): VNode {
  const { status, marks } = result;
  return (
    <div class={`rival ${status}`} role="img" aria-label={resultWords(room, result)}>
      <span class="marks" dir="ltr">
        {marks.slice(-ROWS_SHOWN).map((row) => (
          <span>
            {/* A game that hints only by distance has a row with no colours. */}
            {(row.length ? row : ["blank"]).map((slot) => (
              <i class={slot} />
            ))}
          </span>
        ))}
      </span>
      <span>
        <bdi>{nameOf(room, result)}</bdi>
        <small>{outcomeWords(status, marks.length)}</small>
      </span>
    </div>
  );
}
