// A user's program, which package.test.js compiles against the packed client.

import { Guessd, isRefusal, type Game, type Turn } from "guessd-client";

export async function play(url: string): Promise<string> {
  const guessd = new Guessd(url);
  const { code } = await guessd.call("post", "/v1/challenges", { body: { pack: "pin", secret: "15678" } });
  const match = await guessd.accept(code);
  const refused = await match
    .guess("1")
    .catch((error: unknown) => isRefusal(error, "wrong_length") && `${error.code} ${error.params.expected}`);
  (await match.guess("15678")) satisfies Turn;
  return `${refused}, ${match.game.status}, ${await match.verify()}`;
}

/** Never run. */
export async function types({ call }: Guessd): Promise<void> {
  const path = { id: "", pack: "" };
  const game = (await call("get", "/v1/games/{id}", { path })) satisfies Game;
  (await call("get", "/metrics")) satisfies Response;
  (await call("delete", "/v1/players/me")) satisfies undefined;
  await call("put", "/v1/packs/{pack}", { path, body: new Blob([]) });

  // @ts-expect-error: no such route
  await call("get", "/v1/gaems");
  // @ts-expect-error: not a method of this route
  await call("delete", "/v1/games");
  // @ts-expect-error: no such field in the body
  await call("post", "/v1/games", { body: { pack: "pin", presets: "hard" } });
  // @ts-expect-error: no such query parameter
  await call("get", "/v1/packs", { query: { limits: 1 } });
  // @ts-expect-error: the path is missing
  await call("get", "/v1/games/{id}");
  // @ts-expect-error: the body is missing
  await call("post", "/v1/games", {});
  // @ts-expect-error: no such field in the answer
  console.log(game.secret);
  // @ts-expect-error: no such code
  isRefusal(null, "wrong_lenght");
}
