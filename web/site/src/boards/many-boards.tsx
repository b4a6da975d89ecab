// Many boards at once. The row that is being typed stays by the keys, and a solved board folds away.

import type { Schemas } from "guessd-client";
import type { VNode } from "preact";
import type { OpenBoard, PlaySetup } from "../game/play";
import { t } from "../language/catalogue";
import { number as numeral, series } from "../language/formats";
import { rowDirection, spelled } from "../language/packs";
import "../styles/many.css";
import { Button, classes, keepFocus } from "../ui/controls";
import { Icon } from "../ui/icon";
import type { KeyMarks } from "./keys";
import { SLOTS } from "./pieces";
import { CurrentRow, PlayedRow, WaitingRows, type RowProps } from "./row";
import { RowFrame } from "./row-frame";
import { beginRowPlay } from "./row-play";

/**
 * So many fit a phone's screen together, and each keeps its place, which is that of its mark on a key.
 * With more there is a button to jump to each, and the solved ones go last.
 */
const MAX_IN_VIEW = 4;

type Board = Schemas["Board"] & { number: number };

export function open(setup: PlaySetup): OpenBoard {
  const play = beginRowPlay(setup);
  return { play, board: <ManyBoards play={play} /> };
}

function ManyBoards({ play }: RowProps): VNode {
  const { game, isPlayable } = play.state.value;
  const boards = (game.boards ?? []).map((board, at) => ({ ...board, number: at + 1 }));
  const isCrowd = boards.length > MAX_IN_VIEW;
  const unsolved = boards.filter((board) => !board.solved_at);
  const groups = isCrowd ? [unsolved, boards.filter((board) => board.solved_at)] : [boards];
  const direction = rowDirection(play.pack);
  const typed = (
    <div class="rows" dir={direction}>
      <WaitingRows play={play} />
      <CurrentRow play={play} />
    </div>
  );

  return (
    <RowFrame
      play={play}
      class={classes("many", isCrowd ? "crowd" : "few")}
      marksOf={(id) => (game.keyboard ? keyMarks(id, boards) : {})}
      overKeys={typed}
      legend={game.keyboard && <MarksLegend />}
    >
      {isCrowd && isPlayable && <Jumps boards={unsolved} />}
      <div class="boards" style={{ "--rows": game.turns.length || 1 }}>
        {groups.map((group) => (
          <div class="sheets" dir={direction}>
            {group.map((board) => (
              <Sheet key={board.number} play={play} board={board} />
            ))}
          </div>
        ))}
      </div>
    </RowFrame>
  );
}

function Jumps({ boards }: { boards: Board[] }): VNode {
  return (
    <nav class="jumps" aria-label={t("boards.unsolved")}>
      {boards.map(({ number }) => (
        <Button
          key={number}
          aria-label={t("boards.goTo", { number })}
          onMouseDown={keepFocus}
          onClick={() => document.getElementById(`board-${number}`)?.scrollIntoView()}
        >
          {numeral(number)}
        </Button>
      ))}
    </nav>
  );
}

function Sheet({ play, board }: RowProps & { board: Board }): VNode {
  const { number, hints, solved_at: solvedAt } = board;
  const { game, isPlayable } = play.state.value;
  const played = game.turns.flatMap((turn, at) => (hints[at] ? [{ ...turn, hint: hints[at] }] : []));
  const win = solvedAt && played.at(-1);
  const name = t("boards.board", { number });
  return (
    <div class="slot" id={`board-${number}`}>
      <details class={classes(!!win && "solved")} open={!win}>
        {win ? (
          <summary>
            <Icon name="correct" />
            <span class="unseen">{t("boards.solved")} </span>
            {`${numeral(number)}. ${spelled(play.pack, win.guess)}`}
            <small>{t("boards.solvedIn", { count: solvedAt })}</small>
          </summary>
        ) : (
          <summary>{name}</summary>
        )}
        <div class="sheet" role="group" aria-label={name} tabindex={isPlayable ? 0 : undefined}>
          <div class="rows">
            {played.map((turn) => (
              <PlayedRow play={play} turn={turn} />
            ))}
          </div>
        </div>
      </details>
    </div>
  );
}

/** A cell for each board, in the boards' order. */
function keyMarks(id: string, boards: Board[]): KeyMarks {
  const slots = boards.map((board) => (board.solved_at ? undefined : board.keyboard?.[id]));
  const sentences = SLOTS.flatMap((slot) => {
    const numbers = slots.flatMap((each, at) => (each === slot ? numeral(at + 1) : []));
    const values = { slot: t(`slot.${slot}`), count: numbers.length, boards: series(numbers) };
    return numbers.length ? t("boards.keyMark", values) : [];
  });
  const across = boards.length > 16 ? 8 : boards.length > MAX_IN_VIEW ? 4 : 2;
  return {
    description: sentences.join("; ") || undefined,
    isSpent: slots.includes("absent") && slots.every((slot) => !slot || slot === "absent"),
    marks: (
      <span class="states" aria-hidden="true" style={{ "--across": across }}>
        {slots.map((slot) => (
          <i class={slot} />
        ))}
      </span>
    ),
  };
}

function MarksLegend(): VNode {
  return (
    <p class="legend">
      <span>{t("boards.legend")}</span>
      {SLOTS.map((slot) => (
        <span>
          <span class="states">
            <i class={slot} />
          </span>
          {t(`slot.${slot}`)}
        </span>
      ))}
    </p>
  );
}
