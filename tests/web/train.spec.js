// Puzzles, endgames, a repertoire and the opening tree.

import { button, chooseFile, expect, heading, link, moves, test, type, visit } from "./fixtures.js";

test("a puzzle counts once, can be stepped through, and the next follows", async ({ page }) => {
  await visit(page, "Train");
  await button(page, "mate in 1").dblclick();
  await button(page, "Hint").click();
  await expect(page.locator(".feedback")).toContainText("Your puzzle rating");
  await page.reload();
  await button(page, "Show the solution").click();
  await expect(page.locator(".feedback")).toContainText("The solution is");
  const pieces = () => page.locator(".man").evaluateAll((men) => men.map((man) => man.dataset.square).sort());
  const before = await pieces();
  await page.keyboard.press("ArrowRight");
  await expect.poll(pieces).not.toEqual(before);
  await button(page, /^Next$/).click();
  await expect(heading(page)).toHaveText("Puzzles: 2");
  await link(page, "Back to training").click();
  await expect(page.getByText("You have solved 0 of 1")).toBeVisible();
});

test("a repertoire comes from a file and from the board, is drilled, and becomes a game", async ({
  page,
}) => {
  await visit(page, "Train");
  await link(page, /^As White/).click();
  const file = { name: "lines.pgn", mimeType: "text/plain", buffer: Buffer.from("1. e4 e5 2. Nf3 *") };
  await chooseFile(page, file, "Add a PGN file");
  await expect(heading(page)).toHaveText("Your openings as White");
  await page.getByText("Your main line.").click();
  await expect(page.locator(".kept").first()).toContainText("it ends here");
  for (const move of ["Nc6", "Bb5"]) {
    await type(page, move);
    await expect(page.locator(".tree")).toContainText(move);
  }
  await button(page, "Add this line").click();
  await link(page, "White repertoire").click();
  await button(page, "Drill the lines").click();
  for (const [move, answer] of [
    ["e4", "e5"],
    ["Nf3", "Nc6"],
    ["Bb5", "The line ends"],
  ]) {
    await type(page, move);
    await expect(page.locator(".feedback")).toContainText(answer);
  }
  await button(page, "Play on").click();
  await expect(moves(page)).toHaveCount(6);
});
