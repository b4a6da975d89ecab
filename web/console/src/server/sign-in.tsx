// Signing in, by a link or with the operator key.

import { isRefusal } from "guessd-client";
import { Form } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { signIn } from "../api";
import { Outcome, useAction, type Action } from "../ui/action";
import { TextField } from "../ui/fields";

const codeHere = (): string | undefined => location.hash.match(/^#code=(\w+)/)?.[1];

async function signInOr(credential: string, refusal: string): Promise<void> {
  await signIn(credential).catch((error: unknown) =>
    Promise.reject(isRefusal(error, "unauthorized", "forbidden") ? new Error(refusal) : error),
  );
}

/** Signs in with the code in the URL, if there is one. The code leaves the address bar and the history at once. */
export function useLinkCode(): Action {
  const action = useAction(!!codeHere());
  useEffect(() => {
    function follow(): void {
      const code = codeHere();
      if (!code) return;
      history.replaceState(null, "", "#/");
      action.run(() => signInOr(code, "That link has been used, or is over 15 minutes old."));
    }
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return action;
}

export function SignIn({ link }: { link: Action }): VNode {
  const [key, setKey] = useState("");
  if (link.isBusy && !key) return <p class="muted waiting">Signing in…</p>;
  return (
    <Form class="card narrow" onSubmit={() => link.run(() => signInOr(key, "That is not this server's operator key."))}>
      <h1>Sign in</h1>
      <TextField
        label="Operator key"
        type="password"
        autocomplete="current-password"
        required
        value={key}
        onChange={setKey}
      />
      <button class="primary" disabled={link.isBusy}>
        Sign in
      </button>
      <Outcome of={link} />
      <small>
        The key is in the file <code>operator.key</code>, in the server's <code>guessd-data</code> folder, or in your
        host's setting <code>GUESSD_OPERATOR_KEY</code>. Or follow the link that guessd prints when it starts. A server
        with no folder has a key only if it was started with that setting. Nothing that you were editing is lost.
      </small>
    </Form>
  );
}
