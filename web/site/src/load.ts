// Parts of the page that only some visits need.

import { t } from "./language/catalogue";
import { Trouble } from "./trouble";

/**
 * Awaits an `import()`. A failure offers a reload, which is the only way to try again: a browser remembers that a
 * module failed, and an upgrade may have replaced the module.
 */
export async function loaded<Part>(part: Promise<Part>): Promise<Part> {
  try {
    return await part;
  } catch {
    throw new Trouble(t("page.partFailed"), { alternative: { label: t("page.reload"), run: () => location.reload() } });
  }
}
