// guessd, with a script added to its page, and with pictures from other hosts blocked.

import { once } from "node:events";
import { createServer, request } from "node:http";

/** Runs in the page, before its own scripts. WebKit's driver has no way to read the console. */
function recordErrors() {
  const record = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\n`);
  addEventListener("error", ({ message }) => record(message));
  addEventListener("unhandledrejection", ({ reason }) => record(reason));
  addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
    const isOutsidePicture = effectiveDirective === "img-src" && blockedURI.startsWith("https:");
    if (!isOutsidePicture) record(`${effectiveDirective} ${blockedURI}`);
  });
  console.error = record;
}

export async function startProxy(guessdUrl) {
  async function sendPage(outgoing) {
    const page = await fetch(guessdUrl);
    const policies = [page.headers.get("content-security-policy"), "img-src 'self'"];
    const headers = { "content-type": page.headers.get("content-type"), "content-security-policy": policies };
    outgoing.writeHead(200, headers).end((await page.text()).replace("<head>", '$&<script src="errors.js"></script>'));
  }

  const server = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (url === "/") return sendPage(outgoing);
    if (url === "/errors.js")
      return outgoing.writeHead(200, { "content-type": "text/javascript" }).end(`(${recordErrors})()`);
    const relay = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    const onward = request(guessdUrl + url, { method, headers }, relay);
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
    outgoing.on("close", () => outgoing.writableFinished || onward.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
