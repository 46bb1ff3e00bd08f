// Importing games, searching them, and the report on them.

import { button, expect, gameRows, heading, link, moves, saved, test, upload, visit } from "./fixtures.js";

const OPPONENT = "<img src=x onerror=alert(1)>";

/** Ann misses a mate in one on odd days, and allows one on even ones. The newest come first. */
function games(count) {
  const game = (day) => {
    const [white, black] = day % 2 ? ["Ann", "Bo"] : [OPPONENT, "Ann"];
    const [line, result] = day % 2 ? ["4. Qh3 d5", "0-1"] : ["4. Qxf7#", "1-0"];
    const tags = {
      Site: `https://lichess.org/game${day}`,
      White: white,
      Black: black,
      Result: result,
      UTCDate: `2024.05.${String(day).padStart(2, "0")}`,
      UTCTime: "10:00:00",
      WhiteElo: 1400 + day,
      BlackElo: 1400 + day,
      TimeControl: "180+0",
    };
    const head = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
    return `${head.join("")}\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 ${line} ${result}\n\n`;
  };
  return Array.from({ length: count }, (_, index) => game(count - index)).join("");
}

test("an account's games are fetched, and later only the new ones", async ({ page, sites, errors }) => {
  await visit(page, "Games");
  await link(page, "Import games").click();
  await page.getByLabel("Account name").fill("Nobody");
  await page.keyboard.press("Enter");
  await expect(page.getByText("There is no account called Nobody on Lichess.")).toBeVisible();
  // A browser logs each 404.
  errors.length = 0;

  sites.lichess.ann = games(2);
  await link(page, "Another name").click();
  await page.getByLabel("Account name").fill("Ann");
  await button(page, "Import my games").dblclick();
  await expect(page.getByText("Added 2 games.")).toBeVisible();
  sites.lichess.ann = games(3);
  await link(page, "Your games").click();
  await button(page, "Fetch new games").click();
  await expect(page.getByText("Added 1 game.")).toBeVisible();
  expect(sites.requests.join()).toContain("since=");
  await visit(page, "Progress");
  await expect(page.locator(".ratings b")).toHaveText("1403");
});

test("a report fills in, and leads to its games and to practice", async ({ page }) => {
  await upload(page, games(12));
  await button(page, "Import as my games").click();
  await link(page, "Your report").click();
  await expect(page.getByText(/^12 games\./)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole("heading", { name: "Work on this first" })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
  expect(String(await saved(page, () => button(page, "Save").click()))).toContain("Work on this first");

  await page
    .getByRole("row", { name: /^Missing a mate/ })
    .getByRole("link")
    .last()
    .click();
  await expect(page.getByText("6 of 12 games")).toBeVisible();
  await gameRows(page).getByRole("link").first().click();
  await expect(moves(page).and(page.locator("[aria-current]"))).toHaveText("Qh3??");
  await page.goBack();
  await button(page, "Remove Missing a mate").click();
  await page.getByText("Search", { exact: true }).click();
  await page.getByLabel("Opponent", { exact: true }).pressSequentially("<img");
  await expect(page.getByText("6 of 12 games")).toBeVisible();
  await expect(page.getByLabel("Opponent", { exact: true })).toBeFocused();
  await page.reload();
  await link(page, "Report").click();
  await expect(page.getByText(/^6 games\./)).toBeVisible();
  await button(page, "Practise these").click();
  await expect(heading(page)).toHaveText(/Practice/);
});
