// Reading what a screen shows.

import { Button } from "guessd-site/src/ui/controls";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { inWords } from "./action";

export interface Loading<Value> {
  /** The latest value that was read. It stays while a newer one is on its way. */
  value: Value | undefined;
  /** The read for the present inputs has ended, with `value` or with `error`. */
  isFresh: boolean;
  error: unknown;
  reload: () => void;
}

/** Calls `read`, and again whenever `inputs` change. They are compared as JSON. */
export function useLoading<Value>(read: () => Promise<Value>, inputs: unknown[] = []): Loading<Value> {
  const [tries, setTries] = useState(0);
  const [state, setState] = useState<{ of?: string; value?: Value; error?: unknown }>({});
  const wanted = JSON.stringify([tries, inputs]);
  useEffect(() => {
    let isWanted = true;
    read().then(
      (value) => isWanted && setState({ of: wanted, value }),
      (error: unknown) => isWanted && setState({ of: wanted, error }),
    );
    return () => void (isWanted = false);
  }, [wanted]);
  const isFresh = state.of === wanted;
  return { value: state.value, isFresh, error: isFresh && state.error, reload: () => setTries((count) => count + 1) };
}

/** What stands in for something that has not been read yet. */
export function Waiting({ on, text = "Loading…" }: { on: Loading<unknown>; text?: string }): VNode {
  return on.error ? (
    <p class="notice refusal" role="alert">
      {inWords(on.error)} <Button onClick={on.reload}>Try again</Button>
    </p>
  ) : (
    <p class="muted waiting">{text}</p>
  );
}

export function Loaded<Value>(props: { from: Loading<Value>; children: (value: Value) => ComponentChildren }): VNode {
  const { from, children } = props;
  return from.value === undefined ? <Waiting on={from} /> : <>{children(from.value)}</>;
}

/** `value`, debounced: a change shows only once there has been no other for `milliseconds`. */
export function useSettled<Value>(value: Value, milliseconds = 400): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [JSON.stringify(value)]);
  return settled;
}
