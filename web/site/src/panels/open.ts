// Dialogs that many screens offer, and that are fetched when they are first opened.

import type { Pack } from "guessd-client";
import { loaded } from "../load";

export async function openStats(pack: Pack, preset: string): Promise<void> {
  (await loaded(import("./stats"))).openStats(pack, preset);
}
