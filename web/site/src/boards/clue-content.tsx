// An open clue itself: its text, its picture or its sound.

import type { Game, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { classes } from "../ui/controls";
import { ActionButton } from "../ui/notice";
import { ClipPlayer } from "./clip-player";

type Clue = Schemas["GameClue"];
type Rule = Schemas["ClueRule"] | undefined;

export const ruleOf = ({ rules }: Game, { key }: Clue): Rule => rules.clues?.find((rule) => rule.key === key);

/** A picture's alternative text is the clue's label, which gives nothing of the answer away. */
export function ClueContent({ clue, rule }: { clue: Clue; rule: Rule }): VNode {
  const { type, label, step } = clue;
  // In a race the link has a ticket, which it later loses. The file is the same, so the old link stays and a sound
  // plays on.
  const url = useMemo(() => clue.url, [clue.url?.replace(/.ticket=.*/, "")]);
  const [failedUrl, setFailedUrl] = useState<string | null>(null);
  const hasGrown = useRef(false);
  if (!url) return <Texts clue={clue} />;
  if (url === failedUrl) {
    return (
      <p class="notice refusal">
        {t("clues.failed")}
        <ActionButton action={{ label: t("page.tryAgain"), run: () => setFailedUrl(null) }} />
      </p>
    );
  }
  const file = { src: url, onError: () => setFailedUrl(url) };
  if (type !== "audio") {
    const isFramed = rule?.effect !== "in-turn" && url.includes("step=");
    return <img {...file} class={classes(isFramed && "framed")} alt={t("clues.picture", { label })} />;
  }
  if (!rule?.seconds || !step) return <audio {...file} controls autoplay={hasGrown.current} aria-label={label} />;
  hasGrown.current = true;
  return <ClipPlayer {...file} seconds={rule.seconds} step={step} />;
}

/** Texts that open in turn stay, the newest last and in view. */
function Texts({ clue }: { clue: Clue }): VNode {
  const box = useRef<HTMLQuoteElement>(null);
  const texts = [...clue.earlier, clue].map(({ text }) => text);
  useLayoutEffect(() => {
    if (texts.length > 1) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [texts.length]);
  return (
    <blockquote ref={box} dir="auto" tabindex={0}>
      {texts.map((text) => (
        <span>{text}</span>
      ))}
    </blockquote>
  );
}
