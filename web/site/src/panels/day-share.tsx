import type { Pack } from "guessd-client";
import type { VNode } from "preact";
import { t } from "../language/catalogue";
import { modesOf, type ProgressOf } from "../play/dailies";
import { dayShare } from "../play/share";
import { Button, classes } from "../ui/controls";
import { useSharing } from "../ui/copy-box";
import { NoticeLine, useNotice } from "../ui/notice";

/** Shares all of one date's modes at once. */
export function DayShare(props: { pack: Pack; date: string; progressOf: ProgressOf; isMain: boolean }): VNode {
  const notice = useNotice();
  const [box, share] = useSharing(t("today.yourResults"), () => dayShare(props.pack, props.date, props.progressOf));
  return (
    <div class="stack day-share">
      <Button class={classes(props.isMain && "primary")} icon="share" onClick={() => notice.attempt(share)}>
        {t(modesOf(props.pack).length > 1 ? "today.share" : "end.share")}
      </Button>
      <NoticeLine notice={notice} />
      {box}
    </div>
  );
}
