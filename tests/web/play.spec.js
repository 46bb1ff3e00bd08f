import {
  SCHOLARS_MATE,
  button,
  challenge,
  click,
  link,
  type,
  visit,
  expect,
  fromMenu,
  heading,
  moves,
  pixel,
  playOut,
  run,
  saved,
  setHidden,
  startTwoPeople,
  resign,
  test,
} from "./fixtures.js";

test("a celebrity is beaten on the flat board, and the record shows it", async ({ page }) => {
  test.slow();
  await challenge(page, "Alice", 1);
  while ((await heading(page).textContent()).includes("Your move")) {
    const played = (await moves(page).allTextContents()).join(" ");
    const uci = run("bestmove", "--moves", played, "--nodes", "20000").trim();
    const count = await moves(page).count();
    await click(page, uci);
    if (uci.length === 5) await page.locator(".promotion button").nth("qnrb".indexOf(uci[4])).click();
    await expect(moves(page).nth(count)).toBeAttached();
    await expect(heading(page)).not.toContainText("thinking");
  }
  await expect(heading(page)).toContainText("1-0: You win");
  await expect(page.locator(".speech").first()).toBeVisible();
  await expect(button(page, "Undo")).toBeHidden();
  await visit(page, "Progress");
  await expect(page.getByText(/beaten at \d+/)).toHaveCount(1);
  await link(page, /You v Alice/).click();
  await expect(page.locator(".accuracy")).toBeVisible();
});

test("a whole game is played in 3D, which turns and zooms", async ({ page }) => {
  await startTwoPeople(page);
  await page.setViewportSize({ width: 844, height: 390 });
  await fromMenu(page, "3D");
  await playOut(page, SCHOLARS_MATE.slice(0, -1));
  await click(page, "h5f7", 0.75);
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
  await fromMenu(page, "3D");
  await expect(page.locator("#toast")).toContainText("no WebGL");
  await playOut(page, ["e2e4"]);
});

test("a game is reviewed, and its mistake is tried again", async ({ page }) => {
  await startTwoPeople(page);
  await playOut(page, SCHOLARS_MATE);
  await moves(page).getByText("Nf6").click();
  await expect(page.locator(".note")).toContainText(/mate.*Qxf7#/);
  await expect(page.locator(".flat .arrow")).toHaveCount(2);
  await page.getByText("Who would play what").click();
  await expect(page.locator(".choices [role=img]")).toHaveCount(22);
  await page.locator(".graph").click({ position: { x: 2, y: 20 } });
  await expect(page.locator(".man[data-square=e2]")).toBeAttached();
  await button(page, /^Retry/).click();
  for (const [text, answer] of [
    ["a6", "Not a6. This ignores the threat of mate"],
    ["g6", "Right"],
  ]) {
    await type(page, text);
    await expect(page.locator(".feedback")).toContainText(answer);
  }
});

test("the keyboard alone starts and plays a game, and moves are announced", async ({ page }) => {
  const tabTo = async (locator) => {
    while (!(await locator.evaluate((element) => element === document.activeElement)))
      await page.keyboard.press("Tab");
  };
  await tabTo(link(page, "Two people"));
  await page.keyboard.press("Enter");
  await expect(button(page, "Start the game")).toBeFocused();
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("application"));
  for (const key of ["ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator("#announcer")).toHaveText("White plays 1. e4");
  await tabTo(page.getByLabel("Type a move"));
  await page.keyboard.type("Nf6\n");
  await expect(page.locator("#announcer")).toHaveText("Black plays 1... knight f6");
});

test("a premove, hints, the tutor, undo and resigning", async ({ page }) => {
  await challenge(page, "Holmes", 7);
  await setHidden(page, true);
  await playOut(page, ["e2e3"]);
  await click(page, "d1g4");
  await setHidden(page, false);
  await expect(moves(page).nth(2)).toHaveText("Qg4");
  await expect(heading(page)).toContainText("Your move");
  await button(page, "Undo").click();
  await expect(moves(page)).toHaveCount(2);
  await button(page, "Hint").click();
  await expect(page.locator(".message")).toContainText("Ask again");
  await button(page, "Hint").click();
  await expect(page.locator(".arrow.good")).toBeAttached();
  await fromMenu(page, "Tutor");
  await click(page, "f1a6");
  await expect(page.locator(".message")).toContainText("Ba6 would be a blunder");
  await expect(page.locator(".man[data-square=f1]")).toBeAttached();
  await button(page, "Play it anyway").click();
  await expect(moves(page)).toHaveCount(4);
  await resign(page);
  await expect(heading(page)).toHaveText("0-1: Holmes wins by resignation.");
});

test.describe("on a touch screen", () => {
  test.skip(Boolean(process.env.FIREFOX), "Playwright cannot touch in Firefox");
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
      await button(page, "More").tap();
      const file = await saved(page, () => page.getByRole("button", { name, exact: true }).tap());
      expect(file.toString("latin1")).toContain(content);
    }
  });
});

test("two people have names, and a draw takes both of them", async ({ page }) => {
  await link(page, "Two people").click();
  await page.getByLabel("White's name").fill("Ann");
  await page.getByLabel("Black's name").fill("Ben");
  await button(page, "Start the game").dblclick();
  await button(page, "More").dblclick();
  await expect(button(page, "Abort")).toBeVisible();
  await page.keyboard.press("Escape");
  await playOut(page, ["e2e4", "e7e5"]);
  await fromMenu(page, "Draw");
  await expect(page.locator(".message")).toHaveText("Ann offers a draw.");
  await button(page, "Ben declines").click();
  await playOut(page, ["g1f3"]);
  await fromMenu(page, "Draw");
  await button(page, "Ann accepts").click();
  await expect(heading(page)).toContainText("agreement");
  await button(page, "Play again").dblclick();
  await expect(moves(page)).toHaveCount(0);
  await playOut(page, ["d2d4", "d7d5"]);
  await resign(page, "Resign", "Ben resigns");
  await expect(heading(page)).toContainText("Ann wins by resignation");
  await visit(page, "Games");
  await expect(page.locator(".row strong")).toHaveText([/Ann|Ben/, "Ann v Ben"]);
});

test("a game that is given up before the first move is aborted, also as Black", async ({ page }) => {
  await link(page, /^Tal/).click();
  await page.getByLabel("Black").check();
  await button(page, "Start the game").click();
  await expect(heading(page)).toHaveText("Your move");
  await resign(page, "Abort");
  await expect(heading(page)).toContainText(/aborted/i);
  await visit(page, "Games");
  await expect(page.getByTitle("The change in your rating")).toHaveCount(0);
});

test("the tile, the card and Progress suggest one rating", async ({ page }) => {
  await button(page, "I play often online").click();
  const tile = link(page, /Try next/);
  const [rating] = (await tile.textContent()).match(/\d+/);
  await tile.click();
  await expect(page.getByLabel("Level")).toHaveAttribute("aria-valuetext", new RegExp(`Rated ${rating}`));
  await expect(page.locator(".levels span")).toHaveCount(10);
  await page.keyboard.press("Escape");
  await visit(page, "Progress");
  await expect(link(page, /^Try next/)).toContainText(rating);
});

test("two characters are watched", async ({ page }) => {
  await link(page, "Watch a game").click();
  await button(page, "Start the game").click();
  await expect(page.locator(".speech:visible")).toHaveCount(2);
});
