// The name that others see.

import { useSignal, type Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../language/catalogue";
import { guessd } from "../play/server";
import { Field, Form } from "../ui/controls";
import { NoticeLine, useNotice } from "../ui/notice";

/** It fills with the player's name, unless one has been typed by then. */
export function useOwnName(): Signal<string> {
  const name = useSignal("");
  useEffect(() => {
    guessd.player.read().then(
      (player) => (name.value ||= player?.name ?? ""),
      () => null,
    );
  }, []);
  return name;
}

/** Makes this browser a player if it can be one, and gives it the name unless that is blank. */
export async function signUpAs(name: string): Promise<void> {
  if ((await guessd.player.signUp()) && name.trim()) await guessd.player.rename(name);
}

export function NameField(props: { name: Signal<string>; label?: string; isRequired?: boolean }): VNode {
  const { name, label = t("name.yours"), isRequired } = props;
  return (
    <Field label={label}>
      <input
        required={isRequired}
        maxlength={32}
        autocomplete="nickname"
        dir="auto"
        value={name.value}
        onInput={({ currentTarget }) => (name.value = currentTarget.value)}
      />
    </Field>
  );
}

export function NameForm({ label, onSaved }: { label: string; onSaved?: () => void }): VNode {
  const name = useOwnName();
  const notice = useNotice();
  async function save(): Promise<void> {
    await guessd.player.rename(name.value);
    notice.say(t("name.saved"));
    onSaved?.();
  }
  return (
    <div class="stack">
      <Form class="inline" onSubmit={() => notice.attempt(save)}>
        <NameField name={name} label={label} />
        <button>{t("name.save")}</button>
      </Form>
      <NoticeLine notice={notice} />
    </div>
  );
}
