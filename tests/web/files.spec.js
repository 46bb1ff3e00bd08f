import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  chooseFile,
  confirm,
  expect,
  heading,
  link,
  man,
  moves,
  run,
  test,
  type,
  upload,
  visit,
} from "./fixtures.js";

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
  await page.getByLabel("Player").selectOption(NAME);
  await button(page, "Make a personality").click();
  await link(page, "Meet them").click();
  await expect(page.getByRole("dialog", { name: NAME })).toContainText("learned from 4 games");
  await button(page, "Start the game").click();
  await expect(page.locator(".who").first()).toContainText(NAME);
  await expect(page.locator("img")).toHaveCount(0);
  if (server.process)
    expect(readdirSync(join(server.folder, "personalities"))).toEqual(["img-src-x-onerror-alert-1-ann.toml"]);

  await visit(page, "Play");
  await link(page, NAME).click();
  await button(page, "Rename").click();
  await page.getByLabel("Name", { exact: true }).fill("Tal");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").first()).toHaveAccessibleName("Tal");
  await confirm(page, "Remove");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(page.getByRole("link", { name: /^Tal/ })).toHaveCount(1);
  if (server.process) expect(readdirSync(join(server.folder, "personalities"))).toEqual([]);
});

test("a name that is not in the file leads back to the file", async ({ page }) => {
  await upload(page, '[White "Ann"]\n1. e4 e5 *');
  await page.getByLabel("Player").selectOption("");
  await page.getByLabel("Their name").fill("Nobody");
  await button(page, "Make a personality").click();
  await expect(page.locator(".job")).toContainText("Nobody");
  await link(page, "Back to the file").click();
  await expect(page.getByLabel("Player")).toHaveValue("Ann");
});

test("a report is made from an upload, and its mistakes are practised", async ({ page, context }) => {
  await upload(page, `[White "${NAME}"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 d5 0-1`);
  await page.getByLabel("Player").selectOption(NAME);
  await button(page, "Get a report").click();
  const opened = context.waitForEvent("page");
  await page.getByRole("link", { name: "Open the report" }).click();
  const report = await opened;
  await expect(heading(report)).toHaveText(`Report on ${NAME}`);
  await page.bringToFront();
  await button(page, /^Practise/).click();
  await type(page, "a3");
  await expect(page.locator(".feedback")).toContainText("Not a3");
  await page.reload();
  await expect(page.locator(".feedback")).toContainText("Not a3");
  await page.getByRole("link", { name: "Back to training" }).click();
  await expect(page.getByText("1 position comes back tomorrow.")).toBeVisible();
  await report.bringToFront();
  await report.getByTitle("Analyse this position").first().click();
  await expect(report.locator(".gauge")).toHaveText("#1");
});

test("a long job outlasts leaving, a reload and a kill, until it is cancelled @server", async ({
  page,
  server,
}) => {
  await upload(page, '[White "Ann"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 d5 0-1\n\n'.repeat(200));
  await button(page, "Get a report").dblclick();
  await expect(page.getByText(/: \d+ of \d+/)).toBeVisible();
  await visit(page, "Games");
  await page.reload();
  await link(page, /^Under way/).click();
  await expect(button(page, "Cancel")).toBeVisible();
  await server.stop();
  await server.start();
  await button(page, "Start again").click();
  await button(page, "Cancel").click();
  await expect(heading(page)).toContainText("games.pgn");
  await expect(link(page, /^Under way/)).toBeHidden();
  await visit(page, "Progress");
  await expect(page.locator(".row")).toHaveText([/games\.pgn/]);
});

test("the variations of a file are listed, and stepped through", async ({ page }) => {
  await upload(page, "1. e4 e5 (1... c5 2. Nf3 (2. c3 {Alapin}) d6) (1... e6) 2. Nf3 1-0");
  await button(page, "Review this game").click();
  await expect(moves(page)).toHaveText([
    /^e4/,
    /^e5/,
    "1... c5",
    "2. Nf3",
    "2. c3",
    "2... d6",
    "1... e6",
    /^Nf3/,
  ]);
  await moves(page).nth(1).click();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await expect(page.locator(".comment")).toHaveText("Alapin");
  await expect(man(page, "c3")).toBeAttached();
  for (const key of ["ArrowLeft", "ArrowDown"]) await page.keyboard.press(key);
  await expect(page.locator(".moves [aria-current]")).toHaveText("1... e6");
  await expect(button(page, "Undo")).toBeHidden();
  await page.goBack();
  await expect(heading(page)).toContainText("games.pgn");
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

test("a file that is too large, or holds no games, is refused", async ({ page, server }) => {
  const large = join(server.folder, "large.pgn");
  writeFileSync(large, Buffer.alloc((32 << 20) + 1));
  await chooseFile(page, large);
  await expect(page.locator("#toast")).toContainText("at most 32 MB");
  await upload(page, "");
  await expect(page.getByText(/no games/)).toBeVisible();
});
