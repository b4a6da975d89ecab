// The store, its backups, and who is signed in.

import type { Schemas } from "guessd-client";
import { Field } from "guessd-site/src/ui/controls";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { call, keepToken, PATIENT, ROOT, saveFile } from "../api";
import { ActionButton, Outcome, useAction } from "../ui/action";
import { confirmed } from "../ui/dialog";
import { Badge, Card, Title } from "../ui/layout";
import { Loaded, useLoading } from "../ui/loading";
import { dateInWords, localToday, size } from "../ui/words";
import { Notices, noticesOf } from "./notices";

type Status = Schemas["ServerStatus"];

const STORES = { memory: "in memory", folder: "in a folder on the server's disk", redis: "in Redis" };

export function ServerScreen(): VNode {
  const status = useLoading(() => call("get", "/v1/console/status"));
  const isWell = status.value && !noticesOf(status.value.notices).length;
  return (
    <>
      <Title title="Server" tools={isWell && <Badge tone="good">Nothing needs attention</Badge>} />
      <Loaded from={status}>
        {(status) => (
          <>
            <Notices notices={status.notices} />
            <Store status={status} />
            <Backups status={status} />
          </>
        )}
      </Loaded>
      <Sessions />
    </>
  );
}

function Store({ status: { store, used_bytes: used, room_bytes: room, version } }: { status: Status }): VNode {
  const figures = [
    ["Size", used === null ? "Unknown" : size(used)],
    ["Room for more", room === null ? "Unknown" : size(room)],
    ["guessd", version],
  ];
  return (
    <Card title="Store">
      <p>Games, players and everything that you make here are kept {STORES[store]}.</p>
      <dl class="figures">
        {figures.map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

function Backups({ status: { backup_folder: folder, backup_share: share, backups } }: { status: Status }): VNode {
  const action = useAction();
  async function download(): Promise<string> {
    await saveFile(await call("get", "/v1/backup", PATIENT), `guessd-${localToday()}.backup`);
    return "Downloaded. It can give away every answer, so keep it private.";
  }
  return (
    <Card title="Backups">
      {folder ? (
        <>
          <p>
            The server makes one each day and keeps a week's, within {share}% of its disk, in <code>{folder}</code>.{" "}
            <b>These do not outlive that disk.</b> Download one now and then, and keep it somewhere else.
          </p>
          {backups.length ? (
            <ul class="rows">
              {backups.map(({ date, bytes }) => (
                <li key={date} class="heading">
                  {dateInWords(date)} <small>{size(bytes)}</small>
                </li>
              ))}
            </ul>
          ) : (
            <p class="muted">There is none yet. The first is made a minute after the server starts.</p>
          )}
        </>
      ) : (
        <p>This server makes none by itself. Download one now and then, and keep it somewhere else.</p>
      )}
      <div class="tools">
        <ActionButton class="primary" action={action} does={download}>
          {action.isBusy ? "Downloading…" : "Download a backup"}
        </ActionButton>
        <Outcome of={action} />
      </div>
      <small>
        To go back to one, stop guessd, move its folder aside, and run <code>guessd restore</code> with the backup's
        file name.
      </small>
    </Card>
  );
}

function Sessions(): VNode {
  const [link, setLink] = useState("");
  const action = useAction();
  const makeLink = async (): Promise<void> =>
    setLink(`${ROOT.href}console#code=${(await call("post", "/v1/console/links")).code}`);
  async function signOutEverywhere(): Promise<void> {
    const consequence = "To get in again you need the operator key, or a new link from the server's terminal.";
    if (!(await confirmed("Sign out everywhere?", consequence, "Sign out"))) return;
    await call("delete", "/v1/console/sessions");
    keepToken("");
  }
  return (
    <Card title="Signing in">
      <p>You stay signed in until you have been away for 30 days.</p>
      <div class="tools">
        <ActionButton action={action} does={makeLink}>
          Sign in another device
        </ActionButton>
        <ActionButton
          action={action}
          does={() => call("delete", "/v1/console/sessions/current").then(() => keepToken(""))}
        >
          Sign out
        </ActionButton>
        <ActionButton class="danger" action={action} does={signOutEverywhere}>
          Sign out everywhere
        </ActionButton>
      </div>
      {link && (
        <div class="inline">
          <Field label="Open this link there. It works once, within 15 minutes.">
            <input readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
          </Field>
          {isSecureContext && (
            <ActionButton action={action} does={() => navigator.clipboard.writeText(link).then(() => "Copied.")}>
              Copy
            </ActionButton>
          )}
        </div>
      )}
      <Outcome of={action} />
    </Card>
  );
}
