import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { click, expect, moves, playOut, run, startTwoPeople, test } from "./fixtures.js";

/** The answer to the headers alone. */
async function answer(address, options = {}) {
  const sent = request(address, options).on("error", () => {});
  sent.flushHeaders();
  const [response] = await once(sent, "response");
  sent.destroy();
  return response;
}
const status = async (address, options) => (await answer(address, options)).statusCode;

test("every call needs the token, and the right Host and Origin", async ({ server }) => {
  const { origin, port } = new URL(server.address);
  for (const path of ["", "page/main.js", "cast", "events/away", "progress"]) {
    expect(await status(server.address + path)).toBe(200);
    expect(await status(`${origin}/${path}`)).toBe(403);
    expect(await status(`${origin}/${"0".repeat(32)}/${path}`)).toBe(403);
  }
  for (const headers of [
    { Host: `example.test:${port}` },
    { Origin: "http://example.test" },
    { Origin: "null" },
    { Origin: "http://127.0.0.1:1" },
  ]) {
    expect(await status(server.address, { headers })).toBe(403);
    expect(await status(`${server.address}act`, { method: "POST", headers })).toBe(403);
  }
  expect(
    await status(server.address, {
      headers: { Host: `localhost:${port}`, Origin: `http://localhost:${port}` },
    }),
  ).toBe(200);
});

test("it listens on loopback only, and a port in use is explained", async ({ server }) => {
  const { port } = new URL(server.address);
  const listening = readFileSync("/proc/net/tcp", "utf8").match(
    new RegExp(`(\\w+):${Number(port).toString(16).toUpperCase().padStart(4, "0")} 0+:0+ 0A`),
  );
  expect(listening[1]).toBe("0100007F");
  expect(() => run("web", "--port", port, "--no-open")).toThrow(`port ${port} is in use`);
});

test("the policy allows nothing from outside, and no script within the page", async ({
  page,
  server,
  errors,
}) => {
  const policy = (await answer(server.address)).headers["content-security-policy"];
  expect(policy).toMatch(/^default-src 'none';/);
  expect(policy).not.toMatch(/\*|http|unsafe/);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = 1" })),
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expect.poll(() => errors.splice(0).join()).toContain("Content Security Policy");
});

test("the page can name no path, and too large an upload is refused before it is sent", async ({
  server,
}) => {
  const players = [null, { id: "personalities/tal.toml", rating: 1500 }];
  expect(
    await server.act({ do: "new", players, clock: "", start: "", tutor: false, resigns: true }),
  ).toContain("no longer there");
  expect(await server.act({ do: "open", id: "../record" })).toContain("missing");
  expect(await status(`${server.address}page/..%2F..%2FCargo.toml`)).toBe(404);
  expect(
    await status(`${server.address}upload`, {
      method: "POST",
      headers: { "Content-Length": (32 << 20) + 1 },
    }),
  ).toBe(413);
});

test("two tabs show one game, and a tab that is behind changes nothing", async ({
  page,
  context,
  server,
}) => {
  await startTwoPeople(page);
  const other = await context.newPage();
  await other.goto(`${server.address}#game`);
  await playOut(page, ["e2e4"]);
  await expect(moves(other)).toHaveCount(1);
  expect(await server.act({ do: "move", turn: 1, text: "e5" })).toContain("moved on");
  await click(other, "c7c5");
  await expect(moves(page)).toHaveText(["e4", "c5"]);
});
