// The analysis board, and the guided review that leads to it.

import {
  SCHOLARS_MATE,
  button,
  click,
  drag,
  expect,
  fromMenu,
  heading,
  link,
  man,
  pixel,
  playOut,
  saved,
  startTwoPeople,
  test,
  type,
  visit,
} from "./fixtures.js";

const treeMoves = (page) => page.locator(".tree button");
const currentMove = (page) => page.locator(".tree [aria-current]");

async function paste(page, text) {
  await visit(page, "Analyse");
  await link(page, "Paste FEN or PGN").click();
  await page.getByRole("textbox").fill(text);
  await button(page.getByRole("dialog"), "Analyse").click();
  await page.locator(".study .board").waitFor();
}

test("moves form a tree, which is kept, changed and exported", async ({ page, context }) => {
  await visit(page, "Analyse");
  await button(page, "New board").dblclick();
  await page.locator(".engine-line button").first().waitFor();
  await click(page, "e2e4");
  await expect(currentMove(page)).toHaveText("1. e4");
  await expect(page.locator(".opening")).toContainText("Black to move");
  await drag(page, "e7e5");
  await expect(currentMove(page)).toHaveText("e5");
  await page.keyboard.press("ArrowLeft");
  await expect(man(page, "e7")).toBeAttached();
  await type(page, "c5");
  await expect(page.locator(".tree .aside")).toHaveText("1... c5");
  await button(page, "Comment").click();
  await page.keyboard.type("<b>Sharp</b>");
  await button(page, "Done").click();
  await fromMenu(page, "Make it the main line");
  await expect(page.locator(".tree .aside")).toHaveText("1... e5");

  await page.reload();
  await expect(currentMove(page)).toHaveText("c5");
  await expect(page.locator(".tree em")).toHaveText("<b>Sharp</b>");
  const other = await context.newPage();
  await other.goto(page.url());
  await other.locator(".tree .aside button").click();
  await expect(man(other, "e5")).toBeAttached();
  await fromMenu(other, "Remove this move");
  await expect(treeMoves(page)).toHaveText(["1. e4", "c5"]);
  await other.close();
  await page.bringToFront();
  await expect(currentMove(page)).toHaveText("c5");
  expect(`${await saved(page, () => fromMenu(page, "PGN"))}`).toContain("1. e4 c5 { <b>Sharp</b> } *");
  await page.goBack();
  await expect(page.locator(".rows li")).toHaveText([/^.*Sicilian Defense2 half-moves/]);
});

test("it shows the engine's lines, people's moves and why a move fails", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await paste(page, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *");
  await expect(page.locator(".gauge")).toHaveText("#1");
  await expect(page.locator(".note h2")).toContainText("3... Nf6?? blunder");
  await expect(page.locator(".people tbody tr").first()).toContainText(/^Qxf7#\d+%#1100%/);
  await page.locator(".note .line").last().getByRole("button").first().click();
  await expect(page.locator(".tree .aside")).toHaveCount(1);
  await expect(man(page, "g8")).toBeAttached();
  await page.keyboard.press("Home");
  await page.getByLabel("Whose moves").selectOption("Fischer");
  await expect(page.locator(".people tbody tr").first()).toContainText(/^e4(9\d|100)%/);
  await button(page, /^All 20 moves/).click();
  await button(page.locator(".people"), "a3").click();
  await expect(currentMove(page)).toHaveText("1. a3");
});

test("a position is set up, analysed and played from", async ({ page }) => {
  await visit(page, "Analyse");
  await link(page, "Set up a position").click();
  await button(page, "Clear").click();
  const tap = async (square) => page.mouse.click(...(await pixel(page, square, 0, "dialog .board")));
  await button(page, "Black rook").click();
  await tap("e4");
  await page.getByLabel("Black", { exact: true }).check();
  await expect(page.locator(".problem")).toContainText("White is in check but is not to move");
  await button(page, "Move pieces").click();
  await tap("e4");
  await tap("a4");
  await expect(page).toHaveURL(/r7/);
  await page.reload();
  await expect(page.getByLabel("FEN", { exact: true })).toHaveValue("4k3/8/8/8/r7/8/8/4K3 b - - 0 1");
  await button(page.getByRole("dialog"), "Analyse").click();
  await button(page, "More").click();
  await link(page, "Play from here").click();
  await expect(heading(page)).toHaveText("Who will you play from here?");
  await link(page, /^Tal/).click();
  await button(page, "Start the game").click();
  await expect(heading(page)).toHaveText("Your move");
  await expect(man(page, "a4")).toBeAttached();
  await visit(page, "Play");
  await link(page, /^Tal/).click();
  await expect(page.getByLabel("Usual")).toBeChecked();
});

test("a review goes through the key moments, and a move on its board opens the study", async ({ page }) => {
  await startTwoPeople(page);
  await playOut(page, SCHOLARS_MATE);
  await button(page.getByRole("region", { name: "Result" }), "Review").click();
  await expect(page.locator(".story")).toContainText("Nf6");
  await fromMenu(page, "Flip");
  await button(page, /key moment/).click();
  await expect(page.locator(".note h2")).toContainText("3... Nf6");
  await expect(page.locator(".flat .arrow.bad")).toHaveCount(1);
  await button(page.locator(".note"), "4. Qxf7#").click();
  await expect(man(page, "h5")).toHaveCount(0);
  await page.keyboard.press("ArrowLeft");
  await button(page, /^Retry$/).click();
  await expect(heading(page)).toHaveText("Retry: 1 of 1");
  await link(page, "Back to the review").click();
  await expect(page.locator(".note h2")).toContainText("3... Nf6");

  await expect(async () => {
    await drag(page, "g7g6");
    await expect(currentMove(page)).toHaveText("3... g6", { timeout: 2000 });
  }).toPass();
  await page.goBack();
  await expect(page.locator(".note h2")).toContainText("3... Nf6");
});

test("a comment that is typed while the program is away is saved when it is back @server", async ({
  page,
  server,
}) => {
  await paste(page, "1. e4 {Good} *");
  await button(page, "Comment").click();
  await server.stop();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await page.keyboard.type(" enough");
  await expect(page.getByText("not saved yet")).toBeVisible();
  await server.start();
  await expect(page.locator(".tree em")).toHaveText("Good enough");
});
