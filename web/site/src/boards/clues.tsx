// What a game tells about its answer: a quote, a picture or a sound, each once it is open.
//
// One clue at a time has the stage, so that the input stays in view. A strip under it has the way to the others, those
// that are still locked, and texts that are short enough to be read right there.

import type { Game, Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { translatedClue } from "../language/translation";
import { Button, classes, keepFocus } from "../ui/controls";
import { ActionButton } from "../ui/notice";

type Clue = Schemas["GameClue"];

const MAX_SHORT_TEXT = 24;

export function Clues({ pack, game }: { pack: Pack; game: Game }): VNode {
  const clues = game.clues.map((clue) => translatedClue(pack, clue));
  const staged = clues.filter(
    (clue, at) => clue.open && (at === 0 || (clue.text?.length ?? Infinity) > MAX_SHORT_TEXT),
  );
  // A clue that opens takes the stage, whatever was chosen before. At the end all open at once, and none does.
  const inPlay = staged.filter(({ after }) => after < game.turns.length + Number(!game.reveal));
  const [choice, choose] = useState({ key: "", among: 0 });
  const newest = inPlay.toSorted((a, b) => b.after - a.after)[0] ?? staged[0];
  const shown = choice.among === inPlay.length && choice.key ? choice.key : newest?.key;
  const others = clues.filter((clue) => !staged.includes(clue));

  return (
    <div class="clues" aria-live="polite">
      {staged.map((clue) => (
        <figure key={clue.key} class={`clue open of-${clue.type}`} hidden={clue.key !== shown}>
          <figcaption class={classes(staged.length > 1 && "unseen")}>{clue.label}</figcaption>
          <Content clue={clue} />
        </figure>
      ))}
      {(staged.length > 1 || others.length > 0) && (
        <div class="strip" role="group" aria-label={t("clues.all")} tabindex={0}>
          {staged.length > 1 &&
            staged.map(({ key, label }) => (
              <Button
                key={key}
                aria-pressed={key === shown}
                onMouseDown={keepFocus}
                onClick={() => choose({ key, among: inPlay.length })}
              >
                {label}
              </Button>
            ))}
          {others.map((clue) => (
            <figure
              key={clue.key}
              class={classes("clue", clue.open && "open")}
              aria-live={clue.open ? "polite" : "off"}
            >
              <figcaption>{clue.label}</figcaption>
              {clue.open ? <b dir="auto">{clue.text}</b> : <small>{waitWords(clue, game)}</small>}
            </figure>
          ))}
        </div>
      )}
    </div>
  );
}

function waitWords({ after }: Clue, { rules, turns }: Game): string {
  return after >= rules.max_guesses ? t("clues.opensAtEnd") : t("clues.opensIn", { count: after - turns.length });
}

/** Its alternative text is the clue's label, which is the same whatever the answer. */
function Content({ clue }: { clue: Clue }): VNode {
  const { type, label, text } = clue;
  // The link may change while the file does not, and a sound is to play on.
  const [url] = useState(clue.url);
  const [hasFailed, setFailed] = useState(false);
  if (!url) {
    return (
      <blockquote dir="auto" tabindex={0}>
        {text}
      </blockquote>
    );
  }
  if (hasFailed) {
    return (
      <p class="notice refusal">
        {t("clues.failed")}
        <ActionButton action={{ label: t("page.tryAgain"), run: () => setFailed(false) }} />
      </p>
    );
  }
  if (type === "audio") return <audio src={url} controls aria-label={label} onError={() => setFailed(true)} />;
  return <img src={url} alt={t("clues.picture", { label })} onError={() => setFailed(true)} />;
}
