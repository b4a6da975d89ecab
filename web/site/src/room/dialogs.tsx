// Making a room, and finding one by its code.

import type { Pack, Schemas } from "guessd-client";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { presetName } from "../language/packs";
import { NameField, signUpAs, useOwnName } from "../panels/name";
import { linkTo } from "../place";
import { call } from "../play/server";
import { Field, Form, Select, VERBATIM } from "../ui/controls";
import { Dialog, openDialog } from "../ui/dialog";
import { NoticeLine, useNotice } from "../ui/notice";

const STYLES = ["race", "together"] as const;
const MINUTES = [1, 2, 3, 5, 10, 20, 60];

export const openHosting = (pack: Pack, preset: string): void =>
  void openDialog(<Hosting pack={pack} preset={preset} />);

export const openJoining = (): void => void openDialog(<Joining />);

function Hosting({ pack, preset }: { pack: Pack; preset: string }): VNode {
  const notice = useNotice();
  const name = useOwnName();
  const [play, setPlay] = useState<Schemas["RoomPlay"]>("race");
  const [seconds, setSeconds] = useState(300);

  async function make(): Promise<void> {
    await signUpAs(name.value);
    const { code } = await call("post", "/v1/rooms", { body: { pack: pack.id, preset, play, seconds } });
    location.assign(linkTo("room", code));
  }

  return (
    <Dialog title={t("room.host")}>
      <p class="muted">{t("room.about", { pack: pack.name, preset: presetName(pack, preset) })}</p>
      <Form class="stack" onSubmit={() => notice.attempt(make)}>
        <NameField name={name} />
        <Field label={t("room.style")}>
          <Select options={STYLES.map((id) => [id, t(`room.${id}`)])} value={play} onChange={setPlay} />
        </Field>
        <Field label={t("room.roundTime")}>
          <Select
            options={MINUTES.map((count) => [60 * count, t("time.minutes", { count })])}
            value={seconds}
            onChange={setSeconds}
          />
        </Field>
        <NoticeLine notice={notice} />
        <button class="primary">{t("room.make")}</button>
      </Form>
    </Dialog>
  );
}

function Joining(): VNode {
  const notice = useNotice();
  const input = useRef<HTMLInputElement>(null);

  /** It takes the whole link too, and the code as it is read aloud. */
  async function find(): Promise<void> {
    const code = input.current?.value.replace(/.*\/|[\s-]/g, "") || "?";
    location.assign(linkTo("room", (await call("get", "/v1/rooms/{code}", { path: { code } })).code));
  }

  return (
    <Dialog title={t("room.joinTitle")}>
      <Form class="inline" onSubmit={() => notice.attempt(find)}>
        <Field label={t("room.itsCode")}>
          <input ref={input} required autofocus dir="ltr" {...VERBATIM} autocapitalize="characters" />
        </Field>
        <button class="primary">{t("room.go")}</button>
      </Form>
      <NoticeLine notice={notice} />
    </Dialog>
  );
}
