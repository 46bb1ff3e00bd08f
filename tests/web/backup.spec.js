import { execFileSync } from "node:child_process";
import { join } from "node:path";
import {
  PROGRAM,
  button,
  chooseFile,
  saved,
  expect,
  gameRows,
  heading,
  moves,
  startTwoPeople,
  test,
  type,
  visit,
} from "./fixtures.js";

test("a backup goes to the installed program, and comes back with a game more", async ({ page, server }) => {
  await startTwoPeople(page);
  await type(page, "e4");
  await expect(moves(page)).toHaveCount(1);
  await button(page, "Settings").click();
  await page.getByText("Backup", { exact: true }).click();
  const backup = await saved(page, () => button(page, "Save a backup").click());

  const env = { ...process.env, UNDERSTUDY_DATA_DIR: join(server.folder, "elsewhere") };
  const there = (input, ...words) => execFileSync(PROGRAM, words, { env, input, encoding: "utf8" });
  expect(there(backup, "profiles", "restore", "-")).toContain("1 game");
  there("d4\n", "play", "--two-players", "--profile", "You");
  const buffer = Buffer.from(there("", "profiles", "backup"));
  await chooseFile(page, { name: "backup.json", mimeType: "application/json", buffer }, "Restore a backup");
  await expect(page.locator("#toast")).toContainText("1 game");
  await heading(page).waitFor();
  await visit(page, "Games");
  await expect(gameRows(page)).toHaveCount(2);
});
