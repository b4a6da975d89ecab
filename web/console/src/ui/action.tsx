// Running what a button does, and showing how that went.

import { Refusal } from "guessd-client";
import { Button } from "guessd-site/src/ui/controls";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

export interface Action {
  isBusy: boolean;
  error: unknown;
  /** What the last run gave, if that was a sentence. */
  news: string;
  run: (work: () => Promise<unknown>) => Promise<void>;
}

export function useAction(startsBusy = false): Action {
  const [state, setState] = useState({ isBusy: startsBusy, error: null as unknown, news: "" });
  async function run(work: () => Promise<unknown>): Promise<void> {
    setState({ isBusy: true, error: null, news: "" });
    try {
      const news = await work();
      setState({ isBusy: false, error: null, news: typeof news === "string" ? news : "" });
    } catch (error) {
      setState({ isBusy: false, error, news: "" });
    }
  }
  return { ...state, run };
}

export function inWords(error: unknown): string {
  if (error instanceof Refusal && error.faults.length) return error.faults.join(" ");
  return error instanceof Error ? error.message : String(error);
}

export function Outcome({ of: { error, news } }: { of: Pick<Action, "error" | "news"> }): VNode {
  return (
    <p class={error ? "notice refusal" : "notice"} role="status">
      {error ? inWords(error) : news}
    </p>
  );
}

interface ActionButtonProps {
  action: Action;
  does: () => Promise<unknown>;
  class?: string;
  disabled?: boolean;
  "aria-label"?: string;
  children: ComponentChildren;
}

export function ActionButton({ action, does, disabled, ...rest }: ActionButtonProps): VNode {
  return <Button {...rest} disabled={disabled || action.isBusy} onClick={() => action.run(does)} />;
}
