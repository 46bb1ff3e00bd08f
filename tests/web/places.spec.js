// Addresses, the list of games, and profiles.

import {
  button,
  confirm,
  expect,
  gameRows,
  guest,
  heading,
  link,
  moves,
  openGame,
  playOut,
  saved,
  startTwoPeople,
  test,
  type,
  visit,
} from "./fixtures.js";

const dialogs = (page) => page.getByRole("dialog");

const downloaded = async (page, name) => `${await saved(page, () => button(page, name).click())}`;

async function addProfile(page, name) {
  await button(page, "Settings").click();
  await page.getByText("Profiles").click();
  await button(page, "Add a profile").click();
  await page.keyboard.type(`${name}\n`);
  await expect(page.locator("#profile")).toHaveText(name);
}

test("a card has an address, and never lies over another page", async ({ page }) => {
  await visit(page, "Progress");
  await visit(page, "Play");
  await link(page, /^Tal/).dblclick();
  await expect(dialogs(page)).toHaveAccessibleName("Tal");
  await page.goBack();
  await expect(dialogs(page)).toHaveCount(0);
  await page.goForward();
  await expect(dialogs(page)).toHaveAccessibleName("Tal");
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL(/#cast$/);
  await page.goBack();
  await expect(heading(page)).toHaveText("Your progress");
  await link(page, /^Morphy/).click();
  await page.reload();
  await expect(dialogs(page)).toHaveAccessibleName("Morphy");
  await page.goBack();
  await expect(heading(page)).toHaveText("Your progress");
  await expect(dialogs(page)).toHaveCount(0);
});

test("each game has an address, and the bare one leads to the last that was played", async ({
  page,
  server,
}) => {
  await startTwoPeople(page, "french");
  await playOut(page, ["d2d4"]);
  await visit(page, "Play");
  await startTwoPeople(page);
  await playOut(page, ["c2c4"]);
  await page.goBack();
  await page.goBack();
  await expect(moves(page)).toHaveText(["e4", "e6", "d4"]);
  await page.reload();
  await expect(page.locator(".opening")).toContainText("French Defense");
  await page.goto(server.address);
  await expect(moves(page)).toHaveText(["c4"]);
  for (const address of ["#game/none", "#job/none", "#drill/%"]) {
    await visit(page, "Games");
    await page.goto(server.address + address);
    await expect(heading(page)).toHaveText("Nothing here");
  }
});

test("games are listed in pages, exported and removed", async ({ page }) => {
  for (let game = 0; game < 22; game++) {
    await openGame(page, guest(`Ann ${game}`), guest());
    await type(page, "e4");
    await expect(moves(page)).toHaveCount(1);
  }
  await visit(page, "Games");
  const first = await gameRows(page).first().textContent();
  await link(page, "Older").scrollIntoViewIfNeeded();
  await expect.poll(() => page.evaluate(() => history.state?.scroll)).toBeGreaterThan(0);
  await link(page, "Older").click();
  await expect(page.getByText(/^Page 2 of/)).toBeVisible();
  await page.goBack();
  await expect(page.getByText(/^Page 1 of/)).toBeInViewport();
  await page.goForward();
  await expect(page.getByText(/^Page 2 of/)).toBeVisible();
  await page.reload();
  await expect(page.getByText(/^Page 2 of/)).toBeVisible();
  await expect(gameRows(page).first()).not.toHaveText(first);
  expect((await downloaded(page, /^Export Ann/)).match(/\[White /g)).toHaveLength(1);
  await confirm(page, /^Remove Ann/, "Keep it");
  await confirm(page, /^Remove Ann/, "Remove");
  await expect(page.getByText("21 games")).toBeVisible();
  expect((await downloaded(page, "Export all")).match(/\[White /g)).toHaveLength(21);
  await link(page, /Resume/).click();
  await expect(moves(page)).toHaveCount(1);
});

test("each tab keeps its profile, with its own games and settings", async ({ page, context, server }) => {
  await openGame(page, guest("Ann"), guest("Ben"));
  await playOut(page, ["e2e4"]);
  await expect(page.locator("#profile")).toBeHidden();
  const other = await context.newPage();
  await other.goto(server.address);
  await heading(other).waitFor();
  await addProfile(other, "Cleo");
  await button(other, "Settings").click();
  await other.getByLabel("Dark").check();
  await other.keyboard.press("Escape");
  await visit(other, "Games");
  await expect(gameRows(other)).toHaveCount(0);

  await page.reload();
  await expect(page.locator("#profile")).toHaveText("You");
  await expect(page.locator("html")).toHaveAttribute("data-scheme", "auto");
  const third = await context.newPage();
  await third.goto(server.address);
  await expect(third.locator("#profile")).toHaveText("Cleo");
  await expect(third.locator("html")).toHaveAttribute("data-scheme", "dark");

  await other.goto(`${server.address}?profile=1`);
  await expect(other.locator("#profile")).toHaveText("You");

  await visit(page, "Games");
  await expect(gameRows(page)).toHaveCount(1);
  await button(page, "Settings").click();
  await button(page, "Rename You").click();
  await page.keyboard.type("Dora\n");
  await confirm(page, "Reset Dora", "Reset");
  await expect(gameRows(page)).toHaveCount(0);
  await confirm(page, "Remove Cleo", "Remove");
  await expect(third.locator("#profile")).toBeHidden();
  await expect(third.locator("html")).toHaveAttribute("data-scheme", "auto");
});

test("settings that the browser kept are taken over once, and the scheme comes before the page", async ({
  page,
}) => {
  await heading(page).waitFor();
  await page.evaluate(() => Object.assign(localStorage, { scheme: "dark", squares: "ocean" }));
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-squares", "ocean");
  await expect.poll(() => page.evaluate(() => localStorage.squares)).toBeUndefined();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-squares", "ocean");
  await page.route("**/main.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-scheme", "dark");
});
