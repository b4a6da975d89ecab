// Parts of the page that only some visits need.

import { t } from "./language/catalogue";
import { Trouble } from "./trouble";

/** Only a reload can try again: a browser remembers that a module failed, and an upgrade may have replaced it. */
export async function loaded<Part>(part: Promise<Part>): Promise<Part> {
  try {
    return await part;
  } catch {
    throw new Trouble(t("page.partFailed"), { alternative: { label: t("page.reload"), run: () => location.reload() } });
  }
}
