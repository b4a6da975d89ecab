// A form for the rules that apply to a pack. It opens with those that were last played.

import type { Pack, Rules, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { number } from "../language/formats";
import { attributeOf, nounOf } from "../language/packs";
import { startGame } from "../play/begin";
import { recall, remember } from "../preferences";
import { Button, classes, Field, Form, Select, Toggle } from "../ui/controls";
import { Dialog, openDialog } from "../ui/dialog";
import { NoticeLine, useNotice } from "../ui/notice";

const UNLIMITED = 200;
const MAX_BOARDS = 32;
const REPEATS = ["none", "guesses", "any"] as const;
const FEEDBACKS = ["slots", "counts", "exact"] as const;

type Chosen = "length" | "symbol_count" | "max_guesses" | "boards" | "repeats" | "feedback" | "mode";

const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, n) => first + n);

const numbers = (values: number[]): [number, string][] =>
  values.map((value) => [value, value === UNLIMITED ? t("custom.noLimit") : number(value)]);

function modesUnder({ boards, feedback }: Rules): Rules["mode"][] {
  if ((boards ?? 1) > 1) return ["normal"];
  return feedback === "slots" ? ["normal", "hard", "strict"] : ["normal", "strict"];
}

/** Drops what the other rules forbid, and what the pack no longer has. */
function fitted(pack: Pack, rules: Rules): Rules {
  const { length, symbol_count: symbolCount } = rules;
  return {
    ...rules,
    length: length === null || pack.lengths?.includes(length) ? length : (pack.lengths?.[0] ?? null),
    symbol_count: symbolCount && Math.min(symbolCount, pack.symbols?.length ?? symbolCount),
    attributes: rules.attributes?.filter((key) => attributeOf(pack, key)) ?? null,
    mode: modesUnder(rules).includes(rules.mode) ? rules.mode : "normal",
    adversary: rules.adversary && rules.boards === 1,
  };
}

/** Each board adds an attempt. */
function changed(rules: Rules, changes: Partial<Rules>): Rules {
  const added = rules.max_guesses < UNLIMITED ? (changes.boards ?? rules.boards ?? 1) - (rules.boards ?? 1) : 0;
  return { ...rules, max_guesses: Math.min(UNLIMITED, Math.max(1, rules.max_guesses + added)), ...changes };
}

export function openCustomRules(pack: Pack, preset: Schemas["Preset"]): void {
  openDialog(<CustomRules pack={pack} preset={preset} />);
}

function CustomRules({ pack, preset }: { pack: Pack; preset: Schemas["Preset"] }): VNode {
  const notice = useNotice();
  const key = `${pack.id}/${preset.id}`;
  const { clues, pool } = preset.rules;
  const [rules, setRules] = useState(() =>
    fitted(pack, { ...preset.rules, ...recall("customRules")[key], clues, pool }),
  );

  function change(changes: Partial<Rules>): void {
    setRules(fitted(pack, changed(rules, changes)));
    notice.clear();
  }

  function start(): Promise<void> {
    remember({ customRules: { ...recall("customRules"), [key]: rules } });
    return startGame(pack.id, { preset: preset.id, rules: { ...rules, unlimited: null } });
  }

  /** Null where the rule does not apply. */
  function choice(label: string, rule: Chosen, options: [string | number, string][]): VNode | null {
    const value = rules[rule];
    if (value === null) return null;
    return (
      <div class={classes(typeof value === "string" && "worded")}>
        <Field label={label}>
          <Select options={options} value={value} onChange={(value) => change({ [rule]: value })} />
        </Field>
      </div>
    );
  }

  return (
    <Dialog title={t("custom.title", { pack: pack.name })}>
      <p class="muted">{t("custom.from", { preset: preset.name })}</p>
      <Form class="stack" onSubmit={() => notice.attempt(start)}>
        <div class="fields">
          {choice(
            t("custom.symbols", { noun: nounOf(pack) }),
            "symbol_count",
            numbers(range(2, pack.symbols?.length ?? 2)),
          )}
          {choice(t("custom.positions"), "length", numbers(pack.lengths ?? []))}
          {choice(t("custom.boards"), "boards", numbers(range(1, MAX_BOARDS)))}
          {choice(t("custom.attempts"), "max_guesses", numbers([UNLIMITED, ...range(1, UNLIMITED - 1)]))}
          {choice(
            t("custom.repeats"),
            "repeats",
            REPEATS.map((id) => [id, t(`custom.repeats.${id}`)]),
          )}
          {pack.symbols &&
            choice(
              t("custom.feedback"),
              "feedback",
              FEEDBACKS.map((id) => [id, t(`custom.feedback.${id}`)]),
            )}
          {choice(
            t("custom.mode"),
            "mode",
            modesUnder(rules).map((id) => [id, t(`custom.mode.${id}`)]),
          )}
          {rules.adversary !== null && rules.boards === 1 && (
            <div class="worded">
              <Toggle
                label={t("custom.adversary")}
                isOn={rules.adversary}
                onChange={(adversary) => change({ adversary })}
              />
            </div>
          )}
        </div>
        {(pack.attributes?.length || pack.has_locations) && <HintSwitches pack={pack} rules={rules} change={change} />}
        <NoticeLine notice={notice} />
        <div class="buttons">
          <Button onClick={() => change(preset.rules)}>{t("custom.reset")}</Button>
          <button class="primary">{t("home.play")}</button>
        </div>
      </Form>
    </Dialog>
  );
}

interface HintSwitchesProps {
  pack: Pack;
  rules: Rules;
  change: (changes: Partial<Rules>) => void;
}

function HintSwitches({ pack, rules, change }: HintSwitchesProps): VNode {
  const hinted = rules.attributes ?? [];
  return (
    <fieldset class="switches">
      <legend>{t("custom.hintsOn")}</legend>
      {pack.attributes?.map(({ key, label }) => (
        <Toggle
          label={label}
          isOn={hinted.includes(key)}
          onChange={(isOn) => change({ attributes: isOn ? [...hinted, key] : hinted.filter((other) => other !== key) })}
        />
      ))}
      {pack.has_locations && (
        <Toggle
          label={t("catalog.distance")}
          isOn={rules.distance ?? false}
          onChange={(distance) => change({ distance })}
        />
      )}
    </fieldset>
  );
}
