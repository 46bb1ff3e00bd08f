// Many tabs and many copies of the program, which come and go.

import {
  Server,
  YOU,
  ask,
  button,
  character,
  click,
  expect,
  gameRows,
  heading,
  man,
  moves,
  openGame,
  playOut,
  setHidden,
  startTwoPeople,
  resign,
  test,
  visit,
} from "./fixtures.js";

const notice = (page) => page.getByText("Reconnecting");
const whitesClock = (page) => page.locator(".near .clock");
const seconds = async (clock) =>
  (await clock.textContent()).split(":").reduce((sum, part) => 60 * sum + Number(part), 0);

for (const signal of ["SIGINT", "SIGKILL"]) {
  test(`after ${signal} the page waits, takes no move, and goes on as it was @server`, async ({
    page,
    server,
  }) => {
    await openGame(page, YOU, character("tal", 1200), { has_tutor: true });
    await click(page, "e2e4");
    await expect(moves(page)).toHaveCount(2);
    const before = await page.locator(".table").textContent();
    await server.stop(signal);
    await expect(notice(page)).toBeVisible();
    await click(page, "b1c3");
    await expect(man(page, "b1")).toBeAttached();
    await server.start();
    await expect(notice(page)).toBeHidden();
    await expect(page.locator(".table")).toHaveText(before);
    await button(page, "More").click();
    await expect(button(page, "Tutor")).toHaveAttribute("aria-pressed", "true");
    await page.keyboard.press("Escape");
    await click(page, "b1c3");
    await expect(moves(page).nth(2)).toHaveText("Nc3");
  });
}

test("time that was used stays used after a restart @server", async ({ page, server }) => {
  await startTwoPeople(page, "", "5+0");
  await playOut(page, ["e2e4", "e7e5"]);
  await expect.poll(() => seconds(whitesClock(page))).toBeLessThan(298);
  await server.stop("SIGINT");
  await server.start();
  await page.reload();
  await expect(whitesClock(page)).toBeVisible();
  expect(await seconds(whitesClock(page))).toBeLessThan(299);
});

test("a socket that drops is opened again @server", async ({ page }) => {
  const routes = [];
  await page.routeWebSocket(/socket$/, (route) => routes.push([route, route.connectToServer()]));
  await page.reload();
  await startTwoPeople(page);
  await Promise.all(routes[0].map((end) => end.close()));
  await expect.poll(() => routes.length).toBe(2);
  await expect(notice(page)).toBeHidden();
  await playOut(page, ["e2e4"]);
});

test("the clock stands while the board is out of sight", async ({ page }) => {
  await startTwoPeople(page, "", "5+0");
  await playOut(page, ["e2e4", "e7e5"]);
  await setHidden(page, true);
  // The answer comes after all that was sent before it.
  await ask(page, { do: "dismiss_notices" });
  const face = await whitesClock(page).textContent();
  await page.waitForTimeout(2100);
  await ask(page, { do: "dismiss_notices" });
  await expect(whitesClock(page)).toHaveText(face);
  await setHidden(page, false);
  await expect(whitesClock(page)).not.toHaveText(face);
});

test("seven tabs show one game, and one that is behind changes nothing", async ({ page, context }) => {
  const id = await startTwoPeople(page);
  const tabs = [page];
  while (tabs.length < 7) {
    tabs.push(await context.newPage());
    await tabs.at(-1).goto(page.url());
  }
  await playOut(tabs[6], ["e2e4"]);
  for (const tab of tabs) await expect(moves(tab)).toHaveText(["e4"]);
  const late = { do: "play", game: id, turn: 0, side: "black", command: { name: "move", text: "e5" } };
  expect((await ask(page, late))[0].refusal).toContain("moved on");
  await playOut(page, ["c7c5"]);
  await expect(moves(tabs[3])).toHaveText(["e4", "c5"]);
});

test("a game that two copies of the program show counts once @server", async ({ page, context, server }) => {
  const id = await openGame(page, YOU, character("tal", 1200));
  await click(page, "e2e4");
  await expect(moves(page)).toHaveCount(2);
  const second = new Server(server.folder);
  await second.start();
  try {
    const other = await context.newPage();
    await other.goto(`${second.address}#game/${id}`);
    await expect(moves(other)).toHaveCount(2);
    await resign(other);
    for (const tab of [other, page]) {
      await expect(heading(tab)).toContainText("resignation");
      await visit(tab, "Games");
      await expect(gameRows(tab)).toHaveCount(1);
      await expect(tab.getByTitle("The change in your rating")).toHaveText(/^−\d+$/);
      await visit(tab, "Progress");
      await expect(tab.getByText(/after 1 (rated )?game\b/)).toBeVisible();
    }
  } finally {
    await second.stop();
  }
});
