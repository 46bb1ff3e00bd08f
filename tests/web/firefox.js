#!/usr/bin/env node
// Stands in for Firefox, so that Playwright can drive an ESR. That lacks some commands of WebDriver
// BiDi which Playwright sends and these tests do not need, so they are answered as if done.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { WebSocket, WebSocketServer } from "ws";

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
