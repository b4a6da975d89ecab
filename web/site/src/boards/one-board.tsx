// The board of a code or a word: a row for each guess, and a way to type the next.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { OpenBoard, PlaySetup } from "../game/play";
import { t } from "../language/catalogue";
import { hasPegs, rowDirection, symbolOf } from "../language/packs";
import { classes } from "../ui/controls";
import type { KeyMarks } from "./keys";
import { CurrentRow, NoHintYet, Place, PlayedRow, WaitingRows, type RowProps } from "./row";
import { RowFrame } from "./row-frame";
import { beginRowPlay } from "./row-play";

/** With a higher limit, rows appear as they are needed. */
const MAX_BLANK_ROWS = 12;
const MARGIN_PIXELS = 8;

export function open(setup: PlaySetup): OpenBoard {
  const play = beginRowPlay(setup);
  return { play, board: <OneBoard play={play} /> };
}

function OneBoard({ play }: RowProps): VNode {
  const { game, waiting, isPlayable } = play.state.value;
  const sheet = useRef<HTMLDivElement>(null);
  const limit = game.rules.max_guesses;
  const rowsTaken = game.turns.length + waiting.length;
  const blankRows = isPlayable && limit <= MAX_BLANK_ROWS ? limit - rowsTaken - 1 : 0;

  // The sheet has the room that the keys and messages leave, and keeps the row that is being typed in view.
  useLayoutEffect(() => {
    const box = sheet.current;
    if (!box || !isPlayable) return;
    // `scrollIntoView` would move the whole page too.
    const showCurrent = (): void => {
      const bottom = box.querySelector(".current")?.getBoundingClientRect().bottom ?? 0;
      box.scrollTop += Math.max(0, bottom + MARGIN_PIXELS - box.getBoundingClientRect().bottom);
    };
    // Measuring inside the observer makes WebKit lay the page out again, and report a loop.
    const watcher = new ResizeObserver(() => requestAnimationFrame(showCurrent));
    watcher.observe(box);
    return () => watcher.disconnect();
  }, [rowsTaken, isPlayable]);

  function marksOf(id: string): KeyMarks {
    const slot = game.keyboard?.[id];
    return slot ? { slot, description: t(`slot.${slot}`) } : {};
  }

  return (
    <RowFrame play={play} marksOf={marksOf}>
      <div
        class="sheet"
        ref={sheet}
        {...(isPlayable && { tabindex: 0, role: "group", "aria-label": t("board.guesses") })}
      >
        <div
          class="rows"
          dir={rowDirection(play.pack)}
          style={{ "--rows": limit <= MAX_BLANK_ROWS ? limit : undefined }}
        >
          {hasPegs(play.pack) && <CoveredCode play={play} />}
          <div class="played">
            {game.turns.map((turn) => (
              <PlayedRow play={play} turn={turn} />
            ))}
          </div>
          <WaitingRows play={play} />
          {isPlayable && <CurrentRow play={play} />}
          <div class="ahead" aria-hidden="true">
            {Array.from({ length: blankRows }, () => (
              <div class="row">
                {Array.from({ length: game.rules.length ?? 0 }, () => (
                  <Place pack={play.pack} symbol={null} />
                ))}
                <NoHintYet play={play} />
              </div>
            ))}
          </div>
        </div>
      </div>
    </RowFrame>
  );
}

function CoveredCode({ play }: RowProps): VNode {
  const { reveal, rules } = play.state.value.game;
  const secret =
    reveal?.secret.symbols?.map((id) => symbolOf(play.pack, id)) ?? Array<null>(rules.length ?? 0).fill(null);
  return (
    <div class="row secret" aria-hidden="true">
      <span class="code">
        {secret.map((symbol) => (
          <Place pack={play.pack} symbol={symbol} />
        ))}
        <span class={classes("cover", reveal && "lifted")}>
          {secret.map(() => (
            <b>?</b>
          ))}
        </span>
      </span>
      <NoHintYet play={play} />
    </div>
  );
}
