// What a game tells about its answer: a quote, a picture or a sound, each once it is open.
//
// One clue at a time has the stage, so that the input stays in view. A strip under it has the way to the others, those
// that are still locked, and texts that are short enough to be read right there.

import type { Game, Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { facts, quantity } from "../language/formats";
import { translatedClue } from "../language/translation";
import { Button, classes, keepFocus } from "../ui/controls";
import { ClueContent, ruleOf } from "./clue-content";

type Clue = Schemas["GameClue"];

/** What may have the stage: a clue, or one of its files that open in turn. */
interface Scene {
  id: string;
  /** On its button. */
  name: string;
  clue: Clue;
}

const MAX_SHORT_TEXT = 24;

function scenesOf(clue: Clue): Scene[] {
  const { key, label, url, earlier } = clue;
  if (!url || earlier.length === 0) return [{ id: `${key} 0`, name: label, clue }];
  return [...earlier, clue].map((file, at) => ({
    id: `${key} ${at}`,
    name: quantity(at + 1),
    clue: { ...clue, url: file.url, after: clue.after + at, step: clue.step && at + 1 },
  }));
}

export function Clues({ pack, game }: { pack: Pack; game: Game }): VNode {
  const clues = game.clues.map((clue) => translatedClue(pack, clue));
  const needsStage = ({ text, steps }: Clue): boolean => steps !== null || (text?.length ?? Infinity) > MAX_SHORT_TEXT;
  const staged = clues.filter((clue, at) => clue.open && (at === 0 || needsStage(clue)));
  const others = clues.filter((clue) => !staged.includes(clue));
  const scenes = staged.flatMap(scenesOf);
  // A clue that opens takes the stage, whatever was chosen before. Those that open only at the end do not.
  const inPlay = scenes.filter(({ clue }) => clue.after < game.turns.length + Number(!game.reveal));
  const [choice, choose] = useState({ id: "", among: 0 });
  const newest = inPlay.toSorted((a, b) => b.clue.after - a.clue.after)[0] ?? scenes[0];
  const shown = choice.among === inPlay.length && choice.id ? choice.id : newest?.id;

  return (
    <div class="clues" aria-live="polite">
      {scenes.map(({ id, clue }) => (
        <figure key={id} class={`clue open of-${clue.type}`} hidden={id !== shown}>
          <figcaption class={classes(scenes.length > 1 && "unseen")}>{caption(clue)}</figcaption>
          <ClueContent clue={clue} rule={ruleOf(game, clue)} />
        </figure>
      ))}
      {(scenes.length > 1 || others.length > 0) && (
        <div class="strip" role="group" aria-label={t("clues.all")} tabindex={0}>
          {scenes.length > 1 &&
            scenes.map(({ id, name }) => (
              <Button
                key={id}
                aria-pressed={id === shown}
                onMouseDown={keepFocus}
                onClick={() => choose({ id, among: inPlay.length })}
              >
                {name}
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

function caption({ label, step, steps }: Clue): string {
  return facts(label, step !== null && steps !== null && t("clues.step", { step, steps }));
}

function waitWords({ after }: Clue, { rules, turns }: Game): string {
  return after >= rules.max_guesses ? t("clues.opensAtEnd") : t("clues.opensIn", { count: after - turns.length });
}
