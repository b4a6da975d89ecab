// A typed client, generated from the OpenAPI document, that wins a game with each kind of hint.
//
//     npm ci && npm start -- http://127.0.0.1:8080

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8080" });

function unwrap<T>(answer: { data?: T; error?: Schemas["Problem"] }): T {
  if (answer.data === undefined) throw new Error(answer.error?.detail);
  return answer.data;
}

// Each case sees only its own fields, and a missing case fails to compile.
function describe(hint: Schemas["Hint"]): string {
  switch (hint.kind) {
    case "slots":
      return hint.slots.join(" ");
    case "counts":
      return `${hint.exact} exact, ${hint.misplaced} misplaced, ${hint.absent} absent`;
    case "exact":
      return `${hint.exact} exact`;
    case "attributes":
      return hint.attributes.map((one) => `${one.key}: ${one.direction ?? one.result}`).join(", ");
  }
}

function rows(symbols: string[], length: number): string[][] {
  if (length === 0) return [[]];
  return symbols.flatMap((first) =>
    rows(symbols.filter((other) => other !== first), length - 1).map((rest) => [first, ...rest]),
  );
}

async function candidates(game: Schemas["Game"]): Promise<Schemas["Guess"][]> {
  const path = { pack: game.pack };
  const pack = unwrap(await api.GET("/v1/packs/{pack}", { params: { path } }));
  if (pack.symbols === null) {
    const entries = unwrap(await api.GET("/v1/packs/{pack}/entries", { params: { path, query: { limit: 1000 } } }));
    return entries.items.map((entry) => entry.name);
  }
  const inPlay = pack.symbols.slice(0, game.rules.symbol_count ?? undefined);
  return rows(inPlay.map((symbol) => symbol.id), game.rules.length ?? 0);
}

async function checkCommitment(game: Schemas["Game"], reveal: Schemas["Reveal"]): Promise<void> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`${reveal.salt}:${reveal.secret.text}`));
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hex !== game.commitment) throw new Error("The commitment does not match the secret.");
}

// Strict mode refuses, at no cost, any guess that the hints rule out. So trying them all wins.
async function win(pack: string, rules: Schemas["RuleChanges"]): Promise<void> {
  const started = unwrap(await api.POST("/v1/games", { body: { pack, rules: { ...rules, mode: "strict", unlimited: true } } }));
  console.log(`\n${pack}, with ${started.rules.feedback}`);
  for (const guess of await candidates(started)) {
    const answer = await api.POST("/v1/games/{id}/guesses", { params: { path: { id: started.id } }, body: { guess } });
    if (answer.error?.code === "ignores_hints") continue;
    const { turn, game } = unwrap(answer);
    console.log(`${turn.number}. ${turn.guess.text}: ${describe(turn.hint)}`);
    if (game.status === "won" && game.reveal !== null) {
      await checkCommitment(game, game.reveal);
      console.log("Won, and the commitment checks.");
      return;
    }
  }
  throw new Error("No candidate was the secret.");
}

await win("pin", { length: 3, symbol_count: 6 });
await win("colors", {});
await win("colors", { feedback: "exact" });
await win("champions", {});
