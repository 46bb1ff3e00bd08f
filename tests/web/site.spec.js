// What only the static site does.

import { appendFileSync, cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { YOU, ask, character, expect, heading, moves, openGame, run, test, type } from "./fixtures.js";

const ALICE = character("alice", 500);

const isKeptOffline = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller !== null, null, { timeout: 60_000 });

async function move(page, text, count) {
  await expect(heading(page)).toHaveText("Your move");
  await type(page, text);
  await expect(moves(page)).toHaveCount(count);
}

test("after one visit it plays and reviews offline @site", async ({ page, server }) => {
  await isKeptOffline(page);
  await server.stop();
  await page.goto(`${server.address}index.html`);
  const game = await openGame(page, YOU, ALICE);
  await move(page, "Nf3", 2);
  await page.reload();
  await move(page, "Ng1", 4);
  const [{ reply }] = await ask(page, { do: "export_games", games: [game] });
  expect(reply.text).toContain("2. Ng1");
  await ask(page, { do: "review", game });
  await expect(page.locator(".graph")).toBeAttached();
});

test("a game goes on in another tab when the one that runs it is closed @site", async ({ page, context }) => {
  await openGame(page, YOU, ALICE);
  await move(page, "Nf3", 2);
  const other = await context.newPage();
  await other.goto(page.url());
  await move(other, "Ng1", 4);
  await expect(moves(page)).toHaveCount(4);
  await page.goto("about:blank");
  await move(other, "Nf3", 6);
});

test("a new version waits until the old one's tabs are closed @site", async ({ page, context, server }) => {
  await isKeptOffline(page);
  await openGame(page, YOU, ALICE);
  await move(page, "Nf3", 2);
  const [address, next] = [page.url(), join(server.folder, "next")];
  cpSync(server.site, next, { recursive: true });
  const old = readdirSync(next).find((name) => /^v\d+$/.test(name));
  renameSync(join(next, old), join(next, "v1"));
  for (const name of ["index.html", "manifest.json", "service-worker.js"])
    writeFileSync(join(next, name), readFileSync(join(next, name), "utf8").replaceAll(old, "v1"));
  appendFileSync(join(next, "v1/main.js"), "window.isNew = true;");
  server.site = next;

  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect
    .poll(() => page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting))
    .toBe(true);
  await page.reload();
  await move(page, "Ng1", 4);
  expect(await page.evaluate(() => window.isNew)).toBeUndefined();
  await page.goto("about:blank");
  await expect(async () => {
    const again = await context.newPage();
    await again.goto(address);
    const isNew = await again.evaluate(() => window.isNew);
    if (!isNew) await again.close();
    expect(isNew).toBe(true);
    await move(again, "Nf3", 6);
  }).toPass();
});

test("the search counts the same nodes as the installed program's @site", async ({ page }) => {
  const count = await page.evaluate(async () => {
    const module = await import(
      new URL("tasks-module.js", document.querySelector("script[type=module]").src)
    );
    await module.default();
    return module.bench(8);
  });
  expect(count).toBe(JSON.parse(run("bench", "--depth", "8", "--json")).nodes);
});

test("with gzip the gallery needs 1.5 MB at most, and the whole under 9 @site", ({ server }) => {
  const onDemand = readFileSync("src/ui/web/page/on-demand.txt", "utf8").split("\n");
  const sizes = { gallery: 0, whole: 0 };
  for (const file of readdirSync(server.site, { recursive: true, withFileTypes: true })) {
    const size = file.isFile() ? gzipSync(readFileSync(join(file.parentPath, file.name))).length : 0;
    sizes.whole += size;
    if (!file.name.startsWith("tasks-module") && !onDemand.includes(file.name)) sizes.gallery += size;
  }
  expect(sizes.gallery).toBeLessThanOrEqual(1.5e6);
  expect(sizes.whole).toBeLessThan(9e6);
});
