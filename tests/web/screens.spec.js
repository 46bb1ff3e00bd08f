// Visits every screen, wide and narrow, light and dark. With SCREENSHOTS set to a folder, it keeps
// pictures of each size in both schemes.

import AxeBuilder from "@axe-core/playwright";
import {
  button,
  click,
  expect,
  fromMenu,
  heading,
  link,
  moves,
  pixel,
  resign,
  test,
  upload,
  visit,
} from "./fixtures.js";

for (const [width, height, colorScheme] of [
  [1366, 650, "light"],
  [390, 720, "dark"],
  ...(process.env.SCREENSHOTS
    ? [
        [1366, 650, "dark"],
        [390, 720, "light"],
      ]
    : []),
]) {
  test.describe(`${width}x${height} ${colorScheme}`, () => {
    test.use({ viewport: { width, height }, colorScheme, reducedMotion: "reduce" });

    test("every screen fits, and axe finds nothing serious", async ({ page }) => {
      const check = async (name) => {
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: `${process.env.SCREENSHOTS}/${width}-${colorScheme}-${name}.png` });
        expect
          .soft(await page.evaluate(() => document.documentElement.scrollWidth), name)
          .toBeLessThanOrEqual(width);
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        expect
          .soft(
            serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
            name,
          )
          .toEqual([]);
      };
      await link(page, /^Tal/).waitFor();
      await check("gallery");
      await link(page, /^Tal/).click();
      await page.getByLabel("5+3").check();
      await page.getByLabel("Opening", { exact: true }).check();
      await page.getByLabel("Search the openings").fill("Italian Game");
      await expect(page.locator(".preview")).toContainText("Bc4");
      await check("card");
      await page.getByLabel("May resign").uncheck();
      await button(page, "Start the game").click();
      await expect(heading(page)).toHaveText("Your move");
      await click(page, "f3e5");
      await expect(moves(page)).toHaveCount(8);
      await page.mouse.click(...(await pixel(page, "c4")));
      await check("game");
      await button(page, "More").click();
      await check("menu");
      await page.keyboard.press("Escape");
      await fromMenu(page, "3D");
      await check("solid");
      await fromMenu(page, "3D");
      await resign(page);
      await page.locator(".accuracy").waitFor();
      await check("over");
      await button(page.getByRole("region", { name: "Result" }), "Review").click();
      await check("story");
      await button(page, /key moment/).click();
      await check("review");
      await button(page, "Analyse").click();
      await page.locator(".trend").first().waitFor({ state: "attached" });
      await check("study");
      if (width < height) {
        await button(page, "People").click();
        await check("people");
      }
      await button(page, "More").click();
      await link(page, "Edit position").click();
      await page.locator(".editor").waitFor();
      await check("editor");
      await page.goBack();
      await page.locator(".study").waitFor();
      await page.goBack();
      await button(page, /^Retry/).click();
      await button(page, "Hint").click();
      await expect(page.locator(".feedback")).toContainText("Hint");
      await check("drill");
      await visit(page, "Play");
      await link(page, "Watch a game").click();
      await check("watch");
      await page.keyboard.press("Escape");
      await link(page, "Two people").click();
      await page.getByLabel("Usual").check();
      await check("two-people");
      await button(page, "Start the game").click();
      await click(page, "e2e4");
      await expect(moves(page)).toHaveCount(1);
      if (width < height) {
        await button(page, "More").click();
        await link(page, "Opponents").click();
      }
      await visit(page, "Games");
      await check("games");
      await upload(page, '[White "Ann"][Black "Ben"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qh3 d5 0-1');
      await button(page, "Get a report").waitFor();
      await check("upload");
      await button(page, "Get a report").click();
      await link(page, "Open the report").waitFor();
      await check("report");
      await visit(page, "Progress");
      await check("progress");
      await button(page, "Settings").click();
      await page.getByText("Profiles").click();
      await button(page, "Add a profile").click();
      await page.keyboard.type("Alexandra\n");
      await button(page, /Alexandra.*Settings/).click();
      await check("settings");
    });
  });
}
