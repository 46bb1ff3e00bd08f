// Prints the figures of docs/web.md. Linux only. Run with BENCH=1 npm test, and UNDERSTUDY set to a release build.

import { readFileSync } from "node:fs";
import { button, challenge, moves, pixel, run, startTwoPeople, test, upload } from "./fixtures.js";

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1].toFixed(0);

/** In hundredths of a second. */
function ticks(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

test("size, and time until usable", async ({ page }) => {
  const times = [];
  for (let load = 0; load < 7; load++) {
    await page.reload({ waitUntil: "commit" });
    times.push(
      await (
        await page.waitForFunction(() => document.querySelector(".tile") && performance.now())
      ).jsonValue(),
    );
  }
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0),
  );
  console.log(`${(bytes / 1000).toFixed(0)} KB; usable after ${median(times)} ms`);
});

test("time until a move shows, while games are reviewed", async ({ page, server }) => {
  await upload(page, run("tournament", "Neutral@900", "Neutral@800", "--games", "30", "--pgn", "-"));
  await button(page, "Get a report").waitFor();
  await page.keyboard.press("Escape");
  await startTwoPeople(page);
  await server.act({ do: "report", player: "Neutral@900" });
  await page.evaluate(() => {
    window.delays = [];
    addEventListener("pointerdown", (event) =>
      requestAnimationFrame(() => window.delays.push(performance.now() - event.timeStamp)),
    );
  });
  for (const [ply, uci] of "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d3 d7d6 b2b4".split(" ").entries()) {
    for (const square of [uci.slice(0, 2), uci.slice(2)])
      await page.mouse.click(...(await pixel(page, square)));
    await moves(page).nth(ply).waitFor();
  }
  const delays = (await page.evaluate(() => window.delays)).filter((_, click) => click % 2);
  console.log(`a move shows after ${median(delays)} ms, and at most ${Math.max(...delays).toFixed(0)}`);
});

test("processor time when idle, and memory over 100 games", async ({ page, server, context }) => {
  test.setTimeout(600_000);
  await challenge(page, "Tal", 2500);
  const devtools = await context.newCDPSession(page);
  await devtools.send("Performance.enable");
  const busy = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  await page.waitForTimeout(1000);
  const [own, browser] = [ticks(server.process.pid), await busy()];
  await page.waitForTimeout(5000);
  console.log(
    `idle for 5 s: server ${10 * (ticks(server.process.pid) - own)} ms, page ${(1000 * ((await busy()) - browser)).toFixed(0)} ms`,
  );

  for (let game = 0; game < 100; game++) {
    await server.act({
      do: "new",
      players: [null, { id: "carlsen", rating: 3000 }],
      clock: "0.1+0",
      start: "",
      tutor: false,
      resigns: true,
    });
    const turn = 2 + 3 * game;
    await server.act({ do: "move", turn, text: "e4" });
    await page.getByText("Your move").waitFor();
    await moves(page).nth(1).waitFor();
    while (await server.act({ do: "command", turn: turn + 2, name: "resign" })) await page.waitForTimeout(20);
    await page.locator(".accuracy").waitFor();
  }
  console.log(readFileSync(`/proc/${server.process.pid}/status`, "utf8").match(/VmHWM.*/)[0]);
});
