// One date: its answer and its clue, and the ways to change them.

import type { Schemas } from "guessd-client";
import { Button, Form } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api";
import type { DailyMode } from "../games/summaries";
import { ActionButton, Outcome, useAction } from "../ui/action";
import { Dialog } from "../ui/dialog";
import { TextField } from "../ui/fields";
import { useLoading, useSettled, Waiting } from "../ui/loading";
import { TrialDialog } from "../ui/trial";
import { addDays, dateInWords } from "../ui/words";
import { answerOf, choose, dailyOn, readDates, swap } from "./dates";

interface DayProps {
  mode: DailyMode;
  day: Schemas["CalendarDate"];
  today: string;
  onChange: () => void;
  onClose: () => void;
}

export function DayDialog(props: DayProps): VNode {
  const { mode, day, onClose } = props;
  const [isAsked, setAsked] = useState(false);
  const [isTrying, setTrying] = useState(false);
  const asked = useLoading(async () => isAsked && (await readDates(mode, day.date, day.date, true))[0], [isAsked]);
  const answer = answerOf(day) ?? (asked.value ? answerOf(asked.value) : undefined);
  const title = `${dateInWords(day.date, { weekday: "long", day: "numeric", month: "long" })}, #${day.number}`;
  function reload(): void {
    asked.reload();
    props.onChange();
  }
  const tryOut = (): Promise<Schemas["Trial"]> =>
    call("post", "/v1/packs/{pack}/dailies/{date}/trials", dailyOn(mode, day.date));
  if (isTrying) return <TrialDialog title={title} begin={tryOut} onClose={() => setTrying(false)} />;
  return (
    <Dialog title={title} onClose={onClose}>
      {answer && (
        <p class="answer">
          <bdi>{answer}</bdi>
        </p>
      )}
      {!!asked.error && <Waiting on={asked} />}
      <div class="buttons">
        {!answer && <Button onClick={() => setAsked(true)}>Show the answer</Button>}
        <Button onClick={() => setTrying(true)}>{mode.preset.rules.clues?.length ? "See its clue" : "Try it"}</Button>
      </div>
      {day.can_change ? (
        <Changing {...props} onChange={reload} />
      ) : (
        <p class="muted">It has been played or has passed, so its answer stays.</p>
      )}
    </Dialog>
  );
}

function Changing({ mode, day: { date, chosen }, today, onChange }: DayProps): VNode {
  const [typed, setTyped] = useState("");
  const [other, setOther] = useState(addDays(date, 1));
  const action = useAction();
  const [q, { pack, preset }] = [useSettled(typed, 200), mode];
  const names = useLoading(
    () => call("get", "/v1/packs/{pack}/entries", { path: { pack: pack.id }, query: { q: q || undefined, limit: 20 } }),
    [q],
  );
  const hasBoards = (preset.rules.boards ?? 1) > 1;
  const done = (work: Promise<unknown>, news: string): Promise<string> => work.finally(onChange).then(() => news);
  const secrets = hasBoards ? typed.split(",").map((it) => it.trim()) : [typed];
  return (
    <>
      <Form class="inline" onSubmit={() => action.run(() => done(choose(mode, date, secrets), "Chosen."))}>
        <TextField
          label={hasBoards ? "Choose the answers, split by commas" : "Choose the answer"}
          required
          autocomplete="off"
          suggestions={names.value?.items.map(({ name }) => name) ?? []}
          value={typed}
          onChange={setTyped}
        />
        <button class="primary">Choose</button>
      </Form>
      <Form
        class="inline"
        onSubmit={() => action.run(() => done(swap(mode, [date, other]), `Swapped with ${dateInWords(other)}.`))}
      >
        <TextField label="Swap with" type="date" required value={other} onChange={setOther} />
        <button disabled={other === date || other < today}>Swap</button>
      </Form>
      {chosen && (
        <ActionButton
          action={action}
          does={() =>
            done(
              call("delete", "/v1/packs/{pack}/dailies/{date}", dailyOn(mode, date)),
              "Its answer is left to chance again.",
            )
          }
        >
          Take my choice back
        </ActionButton>
      )}
      <Outcome of={action} />
    </>
  );
}
