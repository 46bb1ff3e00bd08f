// The forms that start a game.

import { button, expect, heading, link, moves, test, visit } from "./fixtures.js";

test("any clock and an opening from the list start a game, and the form remembers them", async ({ page }) => {
  await link(page, /^Tal/).click();
  await page.locator(".levels").getByText("2", { exact: true }).click();
  await page.getByLabel("Other").check();
  await page.getByLabel("Minutes").press("ControlOrMeta+a");
  await page.keyboard.type("7.5");
  await page.keyboard.press("Tab");
  await page.keyboard.type("4");
  await page.getByLabel("Opening", { exact: true }).check();
  const search = page.getByLabel("Search the openings");
  await search.fill("xyzzy");
  await expect(page.locator(".preview")).toContainText("No opening is called 'xyzzy'");
  await search.fill("sic naj");
  await button(page, /^Sicilian Defense: Najdorf Variation$/).click();
  await expect(page.locator(".preview")).toContainText("5. Nc3 a6");
  await expect(page.locator(".preview .man[data-square=a6]")).toBeAttached();
  await button(page, "Start the game").click();
  await expect(moves(page)).toHaveCount(10);
  await expect(page.locator(".near .clock")).toHaveText("7:30");

  await visit(page, "Play");
  await page.reload();
  await link(page, /^Tal/).click();
  await expect(page.locator(".levels .chosen")).toHaveText("2");
  await expect(page.getByLabel("Minutes")).toHaveValue("7.5");
  await expect(search).toHaveValue("Sicilian Defense: Najdorf Variation");
});

test("Chess960 is chosen in the form", async ({ page }) => {
  await link(page, "Two people").click();
  await page.getByLabel("Chess960").check();
  await button(page, "Start the game").click();
  await expect(heading(page)).toHaveText("White to move");
  await expect(page.locator(".opening")).toHaveText("Chess960");
});
