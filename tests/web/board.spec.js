// The board in the hand.

import {
  SCHOLARS_MATE,
  YOU,
  button,
  character,
  click,
  drag,
  expect,
  fromMenu,
  heading,
  man,
  moves,
  openGame,
  pixel,
  playOut,
  setHidden,
  startTwoPeople,
  resign,
  test,
  type,
} from "./fixtures.js";

/** 3D is slow without a graphics card. */
const SMALL = { width: 844, height: 390 };

const premoved = (page) => page.locator(".flat .premove");
const promotions = (page) => page.getByRole("group", { name: "Promote to" });
const currentMove = (page) => page.locator(".moves [aria-current]");

/** Makes a move, after which the opponent waits until the tab is in sight again. */
async function moveAndHold(page, start, text) {
  await openGame(page, YOU, character("carlsen", 2500), { start, characters_resign: false });
  await setHidden(page, true);
  await type(page, text);
  await expect(moves(page)).toHaveCount(1);
}

test("a recapture is made in advance", async ({ page }) => {
  await moveAndHold(page, "1r4k1/5ppp/8/8/8/8/4R3/4R1K1 w - -", "Re8+");
  await page.mouse.click(...(await pixel(page, "e1")));
  await expect(page.locator(".early .prey")).toHaveCount(1);
  await page.mouse.click(...(await pixel(page, "e8")));
  await expect(premoved(page)).toHaveCount(2);
  await setHidden(page, false);
  await expect(moves(page)).toHaveText([/^Re8/, /^Rxe8/, /^Rxe8#/]);
});

test("a premove is cancelled by a right click and by Undo, and castles onto the rook", async ({ page }) => {
  await moveAndHold(page, "4k3/pppp4/8/8/8/8/PPP5/4K2R w K -", "a3");
  await drag(page, "e1h1");
  await expect(premoved(page)).toHaveCount(2);
  await page.mouse.click(...(await pixel(page, "d4")), { button: "right" });
  await expect(premoved(page)).toHaveCount(0);
  await expect(page.locator(".arrow")).toHaveCount(0);
  await click(page, "b2b3");
  await button(page, "Undo").click();
  await expect(heading(page)).toHaveText("Your move");
  await type(page, "a4");
  await expect(moves(page)).toHaveText(["a4"]);
  await click(page, "e1h1");
  await setHidden(page, false);
  await expect(moves(page).nth(2)).toHaveText(/^O-O/);
});

test("the choice of promotions closes when the flag falls", async ({ page }) => {
  await startTwoPeople(page, "7k/P6p/8/8/8/8/8/K7 w - -", "0.07+0");
  await playOut(page, ["a1b1", "h7h6"]);
  await click(page, "a7a8");
  await expect(promotions(page)).toBeVisible();
  await expect(page.locator(".near .clock")).toHaveText(/^0:0\d\.\d$/);
  await expect(promotions(page)).toHaveCount(0);
  await expect(heading(page)).toContainText("time");
  await expect(man(page, "a7")).toBeAttached();
});

test("a promotion is chosen at its square, also by keys and in 3D, or else taken back", async ({ page }) => {
  await page.setViewportSize(SMALL);
  await startTwoPeople(page, "6n1/1P3P2/8/7k/8/7K/1p6/8 w - -");
  await drag(page, "b7b8");
  await page.mouse.click(...(await pixel(page, "e4")));
  await expect(man(page, "b7")).toBeAttached();
  await click(page, "b7b8");
  await page.mouse.click(...(await pixel(page, "b8")));
  await expect(moves(page)).toHaveText(["b8=Q"]);
  await drag(page, "b2b1");
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(moves(page).last()).toHaveText("b1=R");
  await expect(page.getByRole("application")).toBeFocused();
  await fromMenu(page, "3D");
  await drag(page, "f7g8");
  await page.mouse.click(...(await pixel(page, "g8")));
  await expect(moves(page).last()).toHaveText("fxg8=Q");
});

test("the right button draws arrows and circles, and a click rubs them out", async ({ page }) => {
  const sketch = async (from, to) => {
    await page.mouse.move(...(await pixel(page, from)));
    await page.mouse.down({ button: "right" });
    await page.mouse.move(...(await pixel(page, to)));
    await page.mouse.up({ button: "right" });
  };
  await startTwoPeople(page);
  await sketch("e2", "e4");
  await sketch("d5", "d5");
  await expect(page.locator(".arrow.good")).toHaveCount(2);
  await sketch("e2", "e4");
  await expect(page.locator(".arrow")).toHaveCount(1);
  await page.mouse.click(...(await pixel(page, "a5")));
  await expect(page.locator(".arrow")).toHaveCount(0);
  await expect(moves(page)).toHaveCount(0);
});

test("a game's end shows its result and the rating, but not again after a reload", async ({ page }) => {
  const card = page.getByRole("region", { name: "Result" });
  await openGame(page, YOU, character("tal", 1200));
  await click(page, "g2g4");
  await expect(moves(page)).toHaveCount(2);
  await resign(page);
  await expect(card).toContainText(/Tal winsby resignationYour rating \d+−\d+/);
  await button(card, "Review").click();
  await button(page, /key moment/).click();
  await expect(page.locator(".note h2")).toContainText("g4");
  await expect(card).toBeHidden();
  await page.reload();
  await expect(page.locator(".note h2")).toContainText("g4");
  await button(page, "Finish").click();
  await expect(button(page, "Play again")).toBeVisible();
  await expect(card).toBeHidden();
});

test("Left steps back after a move by mouse, and a dot of the graph leads to its move", async ({ page }) => {
  await startTwoPeople(page);
  await playOut(page, SCHOLARS_MATE.slice(0, 2));
  await page.keyboard.press("ArrowLeft");
  await expect(currentMove(page)).toHaveText("e4");
  await page.keyboard.press("End");
  await playOut(page, SCHOLARS_MATE.slice(2));
  await page.locator(".graph circle.blunder").last().click();
  await expect(currentMove(page)).toHaveText("Nf6??");
});

test("in 3D the piece under the pointer is the one meant", async ({ page }) => {
  await page.setViewportSize(SMALL);
  await startTwoPeople(page, "1k6/8/8/8/Q3q3/8/8/4K2R w K -");
  await fromMenu(page, "3D");
  await page.mouse.move(...(await pixel(page, "a4", 0.7)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, "e4", 1.3)), { steps: 2 });
  await page.mouse.up();
  await expect(moves(page)).toHaveText(["Qxe4"]);
  await type(page, "Ka7");
  await expect(moves(page)).toHaveCount(2);
  const head = await pixel(page, "e1", 1.5);
  for (let clicks = 0; clicks < 3; clicks++) await page.mouse.click(...head);
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, "g1")), { steps: 2 });
  await page.mouse.up();
  await expect(moves(page).nth(2)).toHaveText("O-O");
});

test("in 3D a piece that cannot be taken does not hide the square behind it", async ({ page }) => {
  await page.setViewportSize(SMALL);
  await startTwoPeople(page, "4k3/7p/2n5/3N4/8/8/8/4K3 w - -");
  await fromMenu(page, "3D");
  await click(page, "d5c7");
  await expect(moves(page)).toHaveText(["Nc7+"]);
});

test("the target lights up before the piece is put down", async ({ page }) => {
  await startTwoPeople(page);
  await page.mouse.move(...(await pixel(page, "e2")));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, "e4")));
  await expect(page.locator(".aim")).toHaveAttribute("y", "400");
});

test("the 3D board comes back after its context is lost", async ({ page }) => {
  await page.setViewportSize(SMALL);
  await startTwoPeople(page);
  await fromMenu(page, "3D");
  const canvas = page.locator("canvas");
  await canvas.evaluate((element) =>
    element.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
  );
  await expect
    .poll(() => canvas.evaluate((element) => element.getContext("webgl2").isContextLost()))
    .toBe(false);
  // The king's head hides e2.
  await playOut(page, ["e2e4", "e7e5"]);
  await drag(page, "f1e2");
  await expect(moves(page).nth(2)).toHaveText("Be2");
});

test("the board, the clocks and the tutor's warning fit small windows", async ({ page }) => {
  await openGame(page, YOU, character("capablanca", 1500), {
    clock: "15+10",
    start: "french",
    has_tutor: true,
  });
  await click(page, "f1a6");
  await button(page, "Play it anyway").waitFor();
  const parts = [
    ".board",
    ".far .clock",
    ".near .clock",
    ".message",
    ".panel header button",
    ".panel footer",
  ];
  for (const [width, height] of [
    [1366, 650],
    [1024, 600],
    [915, 412],
    [844, 390],
    [390, 720],
    [768, 1024],
  ]) {
    await page.setViewportSize({ width, height });
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/warning-${width}.png` });
    for (const part of parts)
      await expect(page.locator(part), `${part} at ${width}`).toBeInViewport({ ratio: 0.99 });
    const [board, bar] = await Promise.all(
      [".board", ".far"].map((part) => page.locator(part).boundingBox()),
    );
    expect(bar.x >= board.x + board.width || bar.y + bar.height <= board.y).toBe(true);
  }
});
