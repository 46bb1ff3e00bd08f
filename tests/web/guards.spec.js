import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { PROGRAM, YOU, ask, character, expect, heading, newGame, test } from "./fixtures.js";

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
  for (const path of ["", "page/main.js"]) {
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
    expect(await status(`${server.address}upload`, { method: "POST", headers })).toBe(403);
    expect(await status(`${server.address}socket`, { headers })).toBe(403);
  }
  expect(
    await status(server.address, {
      headers: { Host: `localhost:${port}`, Origin: `http://localhost:${port}` },
    }),
  ).toBe(200);
});

test("it listens on loopback only", async ({ server }) => {
  const { port } = new URL(server.address);
  const listening = readFileSync("/proc/net/tcp", "utf8").match(
    new RegExp(`(\\w+):${Number(port).toString(16).toUpperCase().padStart(4, "0")} 0+:0+ 0A`),
  );
  expect(listening[1]).toBe("0100007F");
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
  await expect.poll(() => errors.splice(0).join()).toMatch(/Content.Security.Policy/);
});

test("the page can name no path, and too large an upload is refused before it is sent", async ({
  page,
  server,
}) => {
  await heading(page).waitFor();
  const answers = await ask(page, newGame(YOU, character("personalities/tal.toml", 1500)), {
    do: "rematch",
    game: "../record",
  });
  expect(answers.map(({ refusal }) => refusal)).toEqual([expect.any(String), expect.any(String)]);
  expect(await status(`${server.address}page/..%2F..%2FCargo.toml`)).toBe(404);
  const headers = { "Content-Length": (32 << 20) + 1 };
  expect(await status(`${server.address}upload?profile=1&name=a.pgn`, { method: "POST", headers })).toBe(413);
});

test("started again, it gives the running copy's address", async ({ server }) => {
  const env = { ...process.env, UNDERSTUDY_DATA_DIR: server.folder };
  const again = spawnSync(PROGRAM, ["web", "--no-open"], { env, encoding: "utf8", timeout: 20_000 });
  expect([again.status, again.stdout.trim()]).toEqual([0, server.address]);
});
