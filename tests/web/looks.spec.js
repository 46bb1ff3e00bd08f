// Faces, figures and the sets of pieces.

import { readFileSync } from "node:fs";
import {
  YOU,
  button,
  character,
  expect,
  fromMenu,
  heading,
  link,
  man,
  moves,
  openGame,
  startTwoPeople,
  test,
  type,
  upload,
} from "./fixtures.js";

const ON_DEMAND = readFileSync(new URL("../../src/ui/web/page/on-demand.txt", import.meta.url), "utf8").split(
  "\n",
);
const GAME =
  '[White "Ann"]\n[Black "Bob"]\n[WhiteElo "1200"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n';
const BEFORE_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6";

const drawing = (place, id) => place.locator(`use[href="#${id}"]`);

test("a set is loaded only when it is chosen, and is remembered with its colours", async ({ page }) => {
  await heading(page).waitFor();
  const named = await page
    .locator("link[rel=modulepreload]")
    .evaluateAll((all) => all.map(({ href }) => href));
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  const names = (addresses) => addresses.map((address) => address.split("/").pop() || "/");
  expect(names(named).filter((name) => ON_DEMAND.includes(name))).toEqual([]);
  expect(names(fetched).filter((name) => ["sets.js", "solid.js", "dresser.js"].includes(name))).toEqual([]);
  await button(page, "Settings").click();
  await page.getByText("Pieces", { exact: true }).click();
  await page.getByLabel("Toy").check();
  await page.getByLabel("Coral").check();
  await page.keyboard.press("Escape");
  await startTwoPeople(page);
  await page.reload();
  await expect(drawing(page, "toy-k")).toBeAttached();
  await expect(drawing(man(page, "e8"), "man-k")).toHaveCSS("fill", "rgb(176, 42, 46)");
});

test("a capture is acted out by the kind that takes, and a mated character looks beaten", async ({
  page,
}) => {
  await openGame(page, YOU, character("tal", 1000), { start: BEFORE_MATE });
  const [face, pawn] = [page.locator(".player.far"), await man(page, "f7").elementHandle()];
  await expect(drawing(face, "eyes-keen")).toBeAttached();
  await type(page, "Qxf7");
  await expect(drawing(face, "eyes-shut")).toBeAttached();
  expect(await pawn.getAttribute("data-by")).toBe("q");
});

test("every part of a clone's face is drawn, and the chosen face lasts", async ({ page }) => {
  await upload(page, GAME);
  await page.getByLabel("Player").selectOption("Ann");
  await button(page, "Make a personality").click();
  await link(page, "Meet them").click();
  await button(page, "Face").click();
  const dresser = page.getByRole("dialog", { name: "The face of Ann" });
  await dresser.getByLabel("Hat").selectOption("Top hat");
  const undrawn = await dresser.evaluate(async (box) => {
    const { partsOf } = await import(new URL("faces.js", document.querySelector("script[type=module]").src));
    const isColour = (word) => partsOf(Array(7).fill(word).join(" "));
    const words = [...box.querySelectorAll("option")].map(({ value }) => value);
    return words.filter((word) => !isColour(word) && !document.getElementById(`part-${word}`));
  });
  expect(undrawn).toEqual(["no-beard", "no-glasses", "no-hat"]);
  await button(dresser, "Save").click();
  await expect(drawing(page.locator(".lead"), "part-top-hat")).toBeAttached();
  await page.reload();
  await expect(drawing(page.locator(".lead"), "part-top-hat")).toBeAttached();
});

test("in 3D a figure can be turned off, and after its fall nothing more is drawn", async ({ page }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await openGame(page, YOU, character("napoleon", 1000), { start: BEFORE_MATE });
  await page.evaluate(() => {
    const { drawElements } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.drawElements = function (...values) {
      window.draws = (window.draws ?? 0) + 1;
      drawElements.apply(this, values);
    };
  });
  await fromMenu(page, "3D");
  await type(page, "Qxf7");
  await expect(moves(page)).toHaveCount(7);
  /** The models that are drawn in so many frames, after a turn of the wheel if one is asked for. */
  const draws = (frames, deltaY) =>
    page.locator("canvas").evaluate(
      async (canvas, [frames, deltaY]) => {
        window.draws = 0;
        if (deltaY) canvas.dispatchEvent(new WheelEvent("wheel", { deltaY }));
        for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
        return window.draws;
      },
      [frames, deltaY],
    );
  await expect.poll(() => draws(20)).toBe(0);
  const withFigure = await draws(3, 1);
  await page.evaluate(() => document.getElementById("settings").click());
  await page.getByText("Pieces", { exact: true }).click();
  await page.getByLabel("is its figure").uncheck();
  // A head and its features, each with its shadow.
  await expect.poll(() => draws(3, 1)).toBe(withFigure - 4);
});
