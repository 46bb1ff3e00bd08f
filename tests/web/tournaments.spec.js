// Newcomers, crowns and tournaments.

import { YOU, button, character, expect, heading, link, moves, openGame, test, type } from "./fixtures.js";

const status = (page) => page.locator("header [role=status]");

test("a newcomer is asked how well they play, and gets odds and the aid", async ({ page }) => {
  await expect(page.getByText("Try next")).toHaveCount(0);
  await button(page, "I am learning the moves").dblclick();
  await link(page, "Play Pinocchio").click();
  await expect(page.getByText("How to beat them")).toBeVisible();
  await page.getByLabel("Odds").check();
  await page.getByLabel("Queen").check();
  await page.getByLabel("Show which pieces").check();
  await button(page, "Start the game").click();
  await expect(page.locator(".opening")).toHaveText("Black gives odds of a queen");
  await page.goBack();
  await page.reload();
  await expect(page.getByText("How well do you play?")).toHaveCount(0);
});

test("the aid names what can be taken, and a wrong move says why", async ({ page }) => {
  await openGame(page, YOU, character("alice", 500), { start: "e4 e5 Nf3 Nf6", has_aid: true });
  await expect(page.locator(".message")).toHaveText(
    "You could lose the pawn on e4. You can take the pawn on e5.",
  );
  const { x, y, width } = await page.locator(".board").boundingBox();
  for (const rank of [3, 5]) await page.mouse.click(x + (5.5 * width) / 8, y + ((8.5 - rank) * width) / 8);
  await expect(page.locator("#toast")).toContainText("a knight moves in an L");
  await expect(moves(page)).toHaveCount(4);
});

test("a knockout is entered, left, taken up again and played to its end", async ({ page, server }) => {
  await link(page, "Tournaments").click();
  await link(page, "New tournament").click();
  for (const box of await page
    .getByRole("group", { name: "Players" })
    .getByRole("checkbox", { disabled: false })
    .all())
    await box.uncheck();
  await button(page, "Start the tournament").click();
  await expect(page.locator("#toast")).toContainText("needs from 3 to 16 players");
  for (const name of ["Pinocchio", "Quixote", "Alice"]) await page.getByLabel(name).check();
  await button(page, "Start the tournament").dblclick();
  await expect(status(page)).toHaveText("Semi-finals. You play Pinocchio, as White.");
  await button(page, /^Play You/).click();
  await type(page, "e4");
  await expect(moves(page).first()).toHaveText("e4");

  await page.goto(`${server.address}#tournaments`);
  await page.reload();
  await expect(page.locator(".rows li")).toHaveCount(1);
  await link(page, /^Knockout of 4/).click();
  await button(page, /^Resume You/).click();
  await button(page, "More").click();
  await button(page, "Resign").click();
  await page
    .getByRole("dialog", { name: "Resign this game?" })
    .getByRole("button", { name: "Resign" })
    .click();
  await link(page, "Back to the tournament").click();
  await expect(status(page)).toContainText("You are out");
  await button(page, "Let the characters finish").click();
  await expect(status(page)).toContainText("Final.", { timeout: 30_000 });
  await button(page, "Let the characters finish").click();
  await expect(status(page)).toContainText("has won the tournament", { timeout: 30_000 });
  await button(page, /^Look/).click();
  await expect(heading(page)).toContainText("wins");
});
