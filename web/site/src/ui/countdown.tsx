import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../language/catalogue";
import { twoDigits } from "../language/formats";
import { linkTo, redraw } from "../place";

/** Counts down to `closesAt`, when the next daily opens, and then links to the front page. */
export function Countdown({ closesAt }: { closesAt: string }): VNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.ceil((Date.parse(closesAt) - now) / 1000);
  const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(twoDigits).join(":");
  // Where the front page is the game, the link does not change the URL, so the screen is redrawn by hand.
  const redrawIfHere = (): unknown => location.hash === linkTo() && redraw();
  return (
    <p class="countdown" role="timer">
      {seconds > 0 ? (
        rich("daily.next", { time })
      ) : (
        <a href={linkTo()} onClick={redrawIfHere}>
          {t("daily.newerIsOpen")}
        </a>
      )}
    </p>
  );
}
