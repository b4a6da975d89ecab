// Modal dialogs. The browser keeps the focus inside, and gives it back on closing.

import { signal } from "@preact/signals";
import { Button, Form, IconButton } from "guessd-site/src/ui/controls";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  title: string;
  class?: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children, ...rest }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog {...rest} ref={dialog} aria-label={title} onClose={onClose}>
      <div class="heading">
        <h2>{title}</h2>
        <IconButton icon="absent" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}

const question = signal<VNode | null>(null);

export const Dialogs = (): VNode | null => question.value;

/**
 * Resolves with the button that was pressed, or with null if the dialog was closed. The last answer is the main one.
 */
export function ask<Answer extends string>(
  title: string,
  body: ComponentChildren,
  ...answers: Answer[]
): Promise<Answer | null> {
  return new Promise((resolve) => {
    function close(answer: Answer | null): void {
      question.value = null;
      resolve(answer);
    }
    question.value = (
      <Dialog title={title} onClose={() => close(null)}>
        <Form class="stack" onSubmit={() => close(answers.at(-1) ?? null)}>
          {typeof body === "string" ? <p>{body}</p> : body}
          <div class="buttons">
            {answers.slice(0, -1).map((answer) => (
              <Button onClick={() => close(answer)}>{answer}</Button>
            ))}
            <button class="primary">{answers.at(-1)}</button>
          </div>
        </Form>
      </Dialog>
    );
  });
}

export const confirmed = async (title: string, consequence: ComponentChildren, yes: string): Promise<boolean> =>
  (await ask(title, consequence, "Cancel", yes)) === yes;
