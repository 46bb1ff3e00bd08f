import { readdirSync } from "node:fs";
import { join } from "node:path";
import { button, expect, heading, moves, run, test, upload } from "./fixtures.js";

const NAME = "<img src=x onerror=alert(1)> Ann";
const games = (count) =>
  run(
    "tournament",
    "Neutral@900",
    "Neutral@800",
    "--games",
    String(count),
    "--resign",
    "--seed",
    "1",
    "--pgn",
    "-",
  ).replaceAll("Neutral@900", NAME);

test("a personality is learned from an upload, and its name stays text", async ({ page, server }) => {
  await upload(page, games(4));
  await page.getByLabel("Player").fill(NAME);
  await button(page, "Make a personality").click();
  await button(page, "Meet them").click();
  await expect(page.getByRole("dialog", { name: NAME })).toContainText("learned from 4 games");
  await button(page, "Start the game").click();
  await expect(page.locator(".who").first()).toContainText(NAME);
  await expect(page.locator("img")).toHaveCount(0);
  expect(readdirSync(join(server.folder, "personalities"))).toEqual(["img-src-x-onerror-alert-1-ann.toml"]);
});

test("a report is made from an upload, and its mistakes are practised", async ({ page, context }) => {
  await upload(page, `[White "${NAME}"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 d5 0-1`);
  await page.getByLabel("Player").fill(NAME);
  await button(page, "Get a report").click();
  const opened = context.waitForEvent("page");
  await page.getByRole("link", { name: "Open the report" }).click();
  await expect(heading(await opened)).toHaveText(`Report on ${NAME}`);
  await page.bringToFront();
  await button(page, /^Practise/).click();
  await button(page, "Show the solution").click();
  await expect(page.locator(".feedback")).toContainText("The solution is");
  await page.getByRole("link", { name: "Back to your progress" }).click();
  await expect(page.getByText("1 position comes back tomorrow.")).toBeVisible();
});

test("a long job shows its progress, and can be cancelled", async ({ page }) => {
  await upload(page, games(20));
  await button(page, "Get a report").click();
  await expect(page.getByText(/Reviewing games: \d+ of 20/)).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("an uploaded game is reviewed with its comments, and its tags open no file", async ({ page }) => {
  const tags =
    '[UnderstudyFormat "1"][White "Ann"][WhiteType "program"][WhitePersonalityFile "personalities/tal.toml"]';
  await upload(page, `${tags}\n1. f3 {<b>Bold</b>} e5 2. g4 Qh4# 0-1`);
  await button(page, "Review this game").click();
  await moves(page).first().click();
  await expect(page.locator(".comment")).toHaveText("<b>Bold</b>");
  await expect(page.locator(".who strong")).toHaveText(["Black", "Ann"]);
  await expect(moves(page).nth(2)).toHaveText("g4??");
});

test("a file that is too large, or holds no games, is refused", async ({ page }) => {
  await upload(page, "x".repeat((32 << 20) + 1));
  await expect(page.locator("#toast")).toContainText("at most 32 MB");
  await upload(page, "");
  await expect(page.getByText("That file holds no games in PGN.")).toBeVisible();
});
