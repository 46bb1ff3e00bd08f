import { readFileSync } from "node:fs";
import {
  SCHOLARS_MATE,
  button,
  challenge,
  click,
  expect,
  heading,
  moves,
  pixel,
  playOut,
  run,
  startTwoPeople,
  test,
} from "./fixtures.js";

test("a celebrity is beaten on the flat board, and the record shows it", async ({ page }) => {
  test.slow();
  await challenge(page, "Alice", 500);
  while ((await heading(page).textContent()).includes("Your move")) {
    const played = (await moves(page).allTextContents()).join(" ");
    const uci = run("bestmove", "--moves", played, "--nodes", "20000").trim();
    const count = await moves(page).count();
    await click(page, uci);
    if (uci.length === 5) await page.locator(".promotion button").nth("qrbn".indexOf(uci[4])).click();
    await expect(moves(page).nth(count)).toBeAttached();
    await expect(heading(page)).not.toContainText("thinking");
  }
  await expect(heading(page)).toContainText("1-0: You win");
  await expect(page.locator(".speech").first()).toBeVisible();
  await page.getByRole("link", { name: "Progress" }).click();
  await expect(page.getByText("beaten at 500")).toBeVisible();
  await button(page, /Alice \(500\)/).click();
  await expect(page.locator(".accuracy")).toBeVisible();
});

test("a whole game is played in 3D, which turns and zooms", async ({ page }) => {
  await startTwoPeople(page);
  await button(page, "3D").click();
  await playOut(page, SCHOLARS_MATE);
  await expect(heading(page)).toHaveText("1-0: White wins by checkmate.");
  const pictures = new Set();
  for (const name of ["Reset the view", "Turn left", "Zoom in"]) {
    await button(page, name).click();
    pictures.add((await page.locator("canvas").screenshot()).toString("base64"));
  }
  expect(pictures.size).toBe(3);
});

test("without WebGL the board says so and stays flat", async ({ page }) => {
  await startTwoPeople(page);
  await page.evaluate(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await button(page, "3D").click();
  await expect(page.locator("#toast")).toContainText("no WebGL");
  await playOut(page, ["e2e4"]);
});

test("a game is reviewed, and its mistake is tried again", async ({ page }) => {
  await startTwoPeople(page);
  await playOut(page, SCHOLARS_MATE);
  await button(page, "Next mistake").click();
  await expect(page.locator(".note")).toContainText("This allows mate with Qxf7#.");
  await expect(page.locator(".arrow")).toHaveCount(2);
  await expect(page.locator(".choices [role=img]")).toHaveCount(16);
  await page.locator(".graph").click({ position: { x: 2, y: 20 } });
  await expect(page.locator(".man[data-square=e2]")).toBeAttached();
  await button(page, /^Retry/).click();
  for (const [text, answer] of [
    ["a6", "Not a6. This allows mate"],
    ["g6", "Right"],
  ]) {
    await page.getByLabel("Type a move").fill(text);
    await page.keyboard.press("Enter");
    await expect(page.locator(".feedback")).toContainText(answer);
  }
});

test("the keyboard alone starts and plays a game, and moves are announced", async ({ page }) => {
  const tabTo = async (locator) => {
    while (!(await locator.evaluate((element) => element === document.activeElement)))
      await page.keyboard.press("Tab");
  };
  await tabTo(button(page, "Two people"));
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("application"));
  for (const key of ["ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#announcer")).toHaveText("White plays 1. e4");
  await tabTo(page.getByLabel("Type a move"));
  await page.keyboard.type("Nf6\n");
  await expect(page.locator("#announcer")).toHaveText("Black plays 1... knight f6");
});

test("a premove, hints, the tutor, undo and resigning", async ({ page }) => {
  await challenge(page, "Holmes", 2000);
  await click(page, "e2e3");
  await click(page, "d1g4");
  await expect(moves(page).nth(2)).toHaveText("Qg4");
  await expect(heading(page)).toContainText("Your move");
  await button(page, "Undo").click();
  await expect(moves(page)).toHaveCount(2);
  await button(page, "Hint").click();
  await expect(page.locator(".message")).toContainText("Ask again");
  await button(page, "Hint").click();
  await expect(page.locator(".arrow.good")).toBeAttached();
  await button(page, "Tutor").click();
  await click(page, "f1a6");
  await expect(page.locator(".message")).toContainText("Ba6 would be a blunder");
  await expect(page.locator(".man[data-square=f1]")).toBeAttached();
  await button(page, "Play it anyway").click();
  await expect(moves(page)).toHaveCount(4);
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
  await expect(heading(page)).toHaveText("0-1: Holmes wins by resignation.");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test("a pawn is promoted, and the game and its picture are saved", async ({ page }) => {
    await startTwoPeople(page, "7k/P7/8/8/8/8/8/K6R b - -");
    for (const [ply, squares] of [
      ["h8", "g8"],
      ["a7", "a8"],
    ].entries()) {
      await expect(moves(page)).toHaveCount(ply);
      for (const square of squares) await page.touchscreen.tap(...(await pixel(page, square)));
    }
    await button(page, "knight").tap();
    await expect(moves(page).last()).toHaveText("a8=N");
    for (const [name, content] of [
      ["PGN", "2. a8=N"],
      ["Picture", "PNG"],
    ]) {
      const download = page.waitForEvent("download");
      await page.getByRole("button", { name, exact: true }).tap();
      expect(readFileSync(await (await download).path(), "latin1")).toContain(content);
    }
  });
});

test("a reload and a kill both resume the game", async ({ page, server, errors }) => {
  await startTwoPeople(page, "french");
  await playOut(page, ["d2d4"]);
  await page.reload();
  await expect(moves(page)).toHaveCount(3);
  await server.kill();
  await expect(page.getByText("no longer running")).toBeVisible();
  expect(errors.splice(0).filter((text) => !text.includes("net::ERR"))).toEqual([]);
  await server.start();
  await page.goto(server.address);
  await expect(moves(page)).toHaveText(["e4", "e6", "d4"]);
  await expect(page.locator(".opening")).toContainText("French Defense");
});

test("two characters are watched", async ({ page }) => {
  await button(page, "Watch a game").click();
  await button(page, "Start the game").click();
  await expect(page.locator(".speech:visible")).toHaveCount(2);
});
