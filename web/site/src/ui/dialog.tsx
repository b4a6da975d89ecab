// Modal dialogs. The browser keeps the focus inside, and gives it back on closing.

import { signal } from "@preact/signals";
import { createContext, type ComponentChildren, type VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language/catalogue";
import { Button, classes, IconButton, useFreshness } from "./controls";
import { focusGuess } from "./screen";

interface Opened {
  dialog: VNode;
  onClose: (answer: string) => void;
}

const opened = signal<Opened[]>([]);
const OnClose = createContext<Opened["onClose"]>(() => null);

/** `dialog` draws a `Dialog`. It resolves on closing, with the value of the button that closed it. */
export function openDialog(dialog: VNode): Promise<string> {
  return new Promise((resolve) => {
    function onClose(answer: string): void {
      opened.value = opened.value.filter((other) => other.dialog !== dialog);
      resolve(answer);
    }
    opened.value = [...opened.value, { dialog, onClose }];
  });
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function Dialogs(): VNode {
  return (
    <>
      {opened.value.map(({ dialog, onClose }) => (
        <OnClose key={onClose} value={onClose}>
          {dialog}
        </OnClose>
      ))}
    </>
  );
}

/** Safari has no `closedby`. A tap on the backdrop goes to the dialog, at a point outside its box. */
function isOnBackdrop({ target, x, y }: MouseEvent): boolean {
  if (!(target instanceof HTMLDialogElement)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const onClose = useContext(OnClose);
  const isFresh = useFreshness();
  const wasPressedOutside = useRef(false);
  useLayoutEffect(() => {
    // In a game, the focus is to come back to the guess and not to the button that was pressed.
    focusGuess();
    dialog.current?.showModal();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={classes(isFresh && "fresh-dialog")}
      aria-label={title}
      closedby={isFresh ? undefined : "any"}
      onPointerDown={(event) => (wasPressedOutside.current = isOnBackdrop(event))}
      onClick={(event) => !isFresh && wasPressedOutside.current && isOnBackdrop(event) && event.currentTarget.close()}
      onClose={({ currentTarget }) => onClose(currentTarget.returnValue)}
    >
      <div class="heading">
        <h2>{title}</h2>
        <IconButton icon="absent" label={t("page.close")} onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}

interface Question {
  title: string;
  consequence: string;
  more?: ComponentChildren;
  yes: string;
  /** By default it is "Cancel". */
  no?: string;
}

export async function confirmed({ title, consequence, more, yes, no = t("page.cancel") }: Question): Promise<boolean> {
  const answer = (value: string) => (event: { currentTarget: Element }) =>
    event.currentTarget.closest("dialog")?.close(value);
  const question = (
    <Dialog title={title}>
      <p>{consequence}</p>
      {more}
      <div class="buttons">
        <Button onClick={answer("")}>{no}</Button>
        <Button class="primary" onClick={answer("yes")}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
  return (await openDialog(question)) === "yes";
}
