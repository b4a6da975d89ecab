// The marks of a mode: its own icon, and how far the player has got with its daily.

import type { Schemas } from "guessd-client";
import type { VNode } from "preact";
import { isLink } from "../language/packs";
import type { Progress } from "../play/dailies";
import { Icon } from "./icon";

const STATE_ICONS = { playing: "underWay", won: "correct", over: "daily", lost: "absent" } as const;

export function ModeIcon({ preset: { icon } }: { preset: Schemas["Preset"] }): VNode {
  return (
    <span class="mode-icon" aria-hidden="true">
      {icon === null ? <Icon name="daily" /> : isLink(icon) ? <img src={icon} alt="" /> : icon}
    </span>
  );
}

export const StateIcon = ({ state }: { state: Progress["state"] }): VNode => <Icon name={STATE_ICONS[state]} />;
