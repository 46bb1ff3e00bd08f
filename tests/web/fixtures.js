// Runs the real program with a data folder of its own, and fails a test that logs an error.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";

export { expect };
export const PROGRAM = resolve(process.env.UNDERSTUDY ?? "target/debug/understudy");
export const SCHOLARS_MATE = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"];

/** A piece is taken by its head, as its foot may be hidden. */
const HEAD = 0.75;

export function run(...words) {
  return execFileSync(PROGRAM, words, { encoding: "utf8", stdio: "pipe" });
}

class Server {
  folder = mkdtempSync(join(tmpdir(), "understudy-"));

  async start() {
    const env = { ...process.env, UNDERSTUDY_DATA_DIR: this.folder };
    this.process = spawn(PROGRAM, ["web", "--port", "0", "--no-open"], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    [this.address] = await once(createInterface(this.process.stdout), "line");
  }

  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }

  async act(action) {
    const headers = { "Content-Type": "application/json" };
    return (
      await fetch(`${this.address}act`, { method: "POST", headers, body: JSON.stringify(action) })
    ).json();
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.kill();
    rmSync(server.folder, { recursive: true });
  },
  errors: async ({ context }, use) => {
    const errors = [];
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (failure) => errors.push(String(failure.error())));
    await use(errors);
  },
  page: async ({ server, errors, page }, use) => {
    await page.goto(server.address);
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const button = (page, name) => page.getByRole("button", { name }).first();
export const heading = (page) => page.getByRole("heading", { level: 1 });

export async function startTwoPeople(page, start = "") {
  await button(page, "Two people").click();
  await page.getByLabel("Start from").fill(start);
  await button(page, "Start the game").click();
  await expect(heading(page)).toContainText("to move");
}

export async function challenge(page, name, rating) {
  await button(page, new RegExp(`^${name}`)).click();
  await page.getByLabel("Level").fill(String(rating));
  await button(page, "Start the game").click();
  await expect(heading(page)).toHaveText("Your move");
}

/** The pixel of a square's middle, with White at the bottom; in 3D, at this height above it. */
export async function pixel(page, square, y = 0) {
  const [x, z] = [square.charCodeAt(0) - 100.5, 4.5 - Number(square[1])];
  const box = await page.locator(".board").boundingBox();
  const [across, up] = await page.evaluate(
    async ([x, y, z]) => {
      if (!document.querySelector(".solid")) return [x / 4, -z / 4];
      const [{ FOCAL, HOME, TARGET }, { projection }] = await Promise.all([
        import("./page/solid.js"),
        import("./page/matrix.js"),
      ]);
      const eye = [0, Math.sin(HOME.tilt), Math.cos(HOME.tilt)].map((part) => part * HOME.distance);
      const camera = projection(eye, TARGET, FOCAL);
      const row = (index) =>
        camera[index] * x + camera[4 + index] * y + camera[8 + index] * z + camera[12 + index];
      return [row(0) / row(3), row(1) / row(3)];
    },
    [x, y, z],
  );
  return [box.x + (box.width * (1 + across)) / 2, box.y + (box.height * (1 - up)) / 2];
}

export async function click(page, uci) {
  await page.mouse.click(...(await pixel(page, uci.slice(0, 2), HEAD)));
  await page.mouse.click(...(await pixel(page, uci.slice(2, 4))));
}

export async function drag(page, uci) {
  await page.mouse.move(...(await pixel(page, uci.slice(0, 2), HEAD)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, uci.slice(2, 4))), { steps: 2 });
  await page.mouse.up();
}

export const moves = (page) => page.locator(".moves button");

/** Makes both sides' moves, by turns with clicks and by dragging. */
export async function playOut(page, line) {
  const played = await moves(page).count();
  for (const [ply, uci] of line.entries()) {
    await (ply % 2 ? drag : click)(page, uci);
    await expect(moves(page)).toHaveCount(played + ply + 1);
  }
}

export async function upload(page, text) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open a PGN file").click();
  await (await chooser).setFiles({ name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
}
