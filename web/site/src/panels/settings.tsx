// Settings: the language and the looks, and then the player.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isTranslated, LANGUAGES, loadLanguage, t } from "../language/catalogue";
import { languageName } from "../language/formats";
import { loaded } from "../load";
import { redraw } from "../place";
import { recall, remember } from "../preferences";
import { site } from "../site";
import { Field, Select, Toggle } from "../ui/controls";
import { Dialog, openDialog } from "../ui/dialog";
import { NoticeLine, useNotice } from "../ui/notice";
import { DeviceCode } from "./device-code";
import { NameForm } from "./name";
import { OwnData } from "./own-data";

export { startAfresh } from "./device-code";

export const openSettings = (): void => void openDialog(<Settings />);

function Settings(): VNode {
  const notice = useNotice();
  // Another player has another name, so their form starts anew.
  const [playersTaken, setPlayersTaken] = useState(0);

  async function changeLanguage(language: string): Promise<void> {
    await loaded(loadLanguage(language));
    remember({ language });
    redraw();
  }

  function changePalette(colourBlind: boolean): void {
    remember({ colourBlind });
    redraw();
  }

  return (
    <Dialog title={t("settings.title")}>
      <Field label={t("settings.language")}>
        <Select
          options={[
            ["", t("settings.browsersLanguage")],
            ...LANGUAGES.map((tag) => [tag, languageName(tag, tag)] as const),
          ]}
          value={recall("language")}
          onChange={(language) => notice.attempt(() => changeLanguage(language))}
        />
      </Field>
      {isTranslated() && <small>{t("settings.modelTranslated")}</small>}
      <NoticeLine notice={notice} />
      <Field label={t("settings.theme")}>
        <Select
          options={[
            ["", t((site.theme ?? "auto") === "auto" ? "settings.devicesTheme" : "settings.sitesTheme")],
            ["light", t("settings.light")],
            ["dark", t("settings.dark")],
          ]}
          value={recall("theme")}
          onChange={(theme) => remember({ theme })}
        />
      </Field>
      <Toggle label={t("settings.colorBlind")} isOn={recall("colourBlind")} onChange={changePalette} />
      <NameForm key={playersTaken} label={t("name.onLeaderboards")} onSaved={redraw} />
      <DeviceCode onNewPlayer={() => setPlayersTaken(playersTaken + 1)} />
      <OwnData />
    </Dialog>
  );
}
