#!/usr/bin/env node
// Stands in for Firefox, so that Playwright can drive an ESR. That lacks some commands of WebDriver
// BiDi which Playwright sends and these tests do not need, so they are answered as if done. It also
// holds Playwright's own scripts to a page's policy, so pages come through a proxy that allows eval.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";
import { WebSocket, WebSocketServer } from "ws";

const isLoopback = (address) => URL.canParse(address) && new URL(address).hostname === "127.0.0.1";
const allowingEval = (policy) => policy.replace("script-src 'self'", "$& 'unsafe-eval'");

const proxy = createServer((request, response) => {
  if (!isLoopback(request.url)) return response.destroy();
  const sent = forward(request.url, { method: request.method, headers: request.headers }, async (answer) => {
    const { "content-security-policy": policy, ...headers } = answer.headers;
    if (policy) headers["content-security-policy"] = allowingEval(policy);
    response.writeHead(answer.statusCode, headers);
    // The static site has its policy in the page.
    if (headers["content-type"] === "text/html") response.end(allowingEval(await text(answer)));
    else pipeline(answer, response, () => {});
  });
  request.pipe(sent.on("error", () => response.destroy()));
});
proxy.on("connect", ({ url }, socket) => {
  if (!isLoopback(`http://${url}`)) return socket.destroy();
  const target = connect(new URL(`http://${url}`).port, "127.0.0.1", () =>
    socket.write("HTTP/1.1 200 OK\r\n\r\n"),
  );
  pipeline(socket, target, socket, () => {});
});
await once(proxy.listen(0, "127.0.0.1"), "listening");

const preferences = {
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": proxy.address().port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": proxy.address().port,
  "network.proxy.allow_hijacking_localhost": true,
  "network.proxy.testing_localhost_is_secure_when_hijacked": true,
  "webgl.force-enabled": true,
};
const profile = process.argv[process.argv.indexOf("--profile") + 1];
for (const entry of Object.entries(preferences))
  appendFileSync(join(profile, "user.js"), `\nuser_pref(${JSON.stringify(entry).slice(1, -1)});`);

const firefox = spawn(process.env.FIREFOX, process.argv.slice(2), { stdio: ["ignore", "ignore", "pipe"] });
firefox.on("exit", (code) => process.exit(code));

function relay(playwright, address) {
  const browser = new WebSocket(address);
  const opened = once(browser, "open");
  playwright.on("message", async (data) => {
    const message = JSON.parse(data);
    await opened;
    // One unknown event would void a whole subscription.
    const events = message.method === "session.subscribe" ? message.params.events : [];
    for (const event of events.slice(1))
      browser.send(
        JSON.stringify({ ...message, id: 2 ** 40, params: { ...message.params, events: [event] } }),
      );
    if (events.length) message.params.events = events.slice(0, 1);
    browser.send(JSON.stringify(message));
  });
  browser.on("message", (data) => {
    const { id, error } = JSON.parse(data);
    if (id === 2 ** 40) return;
    playwright.send(
      error === "unknown command" ? JSON.stringify({ id, type: "success", result: {} }) : `${data}`,
    );
  });
  browser.on("close", () => playwright.close());
}

for await (const line of createInterface(firefox.stderr)) {
  const address = line.match(/WebDriver BiDi listening on (\S+)/)?.[1];
  if (!address) continue;
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (playwright) => relay(playwright, `${address}/session`));
  await once(server, "listening");
  console.error(`WebDriver BiDi listening on ws://127.0.0.1:${server.address().port}`);
}
