// A line that tells the player what happened, and what they can do about it.

import { signal } from "@preact/signals";
import { Refusal } from "guessd-client";
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../language/catalogue";
import { refusalWords } from "../language/refusals";
import { Trouble, type Action } from "../trouble";
import { Button, classes, useFreshness } from "./controls";

/** A wait is slow, and gets a message, once it has lasted this long. */
const PROMPT_MS = 400;

export interface Message {
  text: string;
  actions?: Action[];
  isRefusal?: boolean;
  /** It is about an earlier guess, so typing the next does not clear it. */
  outlastsTyping?: boolean;
}

export class Notice {
  readonly message = signal<Message | null>(null);
  /** How many requests are under way, and how many of those are slow. */
  readonly waits = signal(0);
  readonly slowWaits = signal(0);
  readonly #running = new Set<unknown>();

  clear(): void {
    this.message.value = null;
  }

  say(text: string, ...actions: Action[]): void {
    this.message.value = { text, actions };
  }

  refuse(text: string, ...actions: Action[]): void {
    this.message.value = { text, actions, isRefusal: true };
  }

  async whileWaiting(work: unknown): Promise<void> {
    let isSlow = false;
    const timer = setTimeout(() => {
      isSlow = true;
      this.slowWaits.value += 1;
    }, PROMPT_MS);
    this.waits.value += 1;
    try {
      await work;
    } finally {
      clearTimeout(timer);
      this.waits.value -= 1;
      if (isSlow) this.slowWaits.value -= 1;
    }
  }

  /**
   * Runs `action`, and shows why it was refused, with a button to try again where that may help. Only one action runs
   * under a `key` at a time, so that a double click acts once.
   */
  async attempt(action: () => unknown, key: unknown = this): Promise<void> {
    if (this.#running.has(key)) return;
    this.#running.add(key);
    this.clear();
    try {
      await this.whileWaiting(action());
    } catch (error) {
      const trouble = error instanceof Refusal ? new Trouble(refusalWords(error), error) : error;
      if (!(trouble instanceof Trouble)) throw error;
      const ways = [
        trouble.mayPass ? { label: t("page.tryAgain"), run: action } : [],
        trouble.alternative ?? [],
      ].flat();
      this.refuse(trouble.message, ...ways.map(({ label, run }) => ({ label, run: () => this.attempt(run, key) })));
    } finally {
      this.#running.delete(key);
    }
  }
}

export const useNotice = (): Notice => useState(() => new Notice())[0];

/** What `read` gives for these inputs, or undefined until then. A failure shows on `notice`. */
export function useAnswer<Answer>(
  notice: Notice,
  read: () => Promise<Answer>,
  inputs: unknown[] = [],
): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useLayoutEffect(() => {
    let isWanted = true;
    setAnswer(undefined);
    notice.attempt(() => read().then((answer) => isWanted && setAnswer(answer)), read);
    return () => void (isWanted = false);
  }, inputs);
  return answer;
}

/** `held` is a message that stays, whatever else is said. */
export function NoticeLine({ notice, held }: { notice: Notice; held?: Message | null }): VNode {
  const message = notice.message.value;
  const isRefusal = held?.isRefusal || message?.isRefusal;
  const isAboutRow = message?.isRefusal && !message.outlastsTyping && !message.actions?.length;
  return (
    <p
      class={classes("notice", isRefusal && "refusal", isAboutRow && "shakes", notice.waits.value > 0 && "waiting")}
      role="status"
    >
      {held && <Said message={held} />}
      {message ? <Said message={message} /> : !held && notice.slowWaits.value > 0 && t("page.waiting")}
    </p>
  );
}

function Said({ message }: { message: Message }): VNode {
  return (
    <>
      <span>{message.text}</span>
      {message.actions?.map((action) => (
        <ActionButton key={action.label} action={action} />
      ))}
    </>
  );
}

export function ActionButton({ action }: { action: Action }): VNode {
  return (
    <Button class={classes(useFreshness() && "fresh")} onClick={() => action.run()}>
      {action.label}
    </Button>
  );
}
