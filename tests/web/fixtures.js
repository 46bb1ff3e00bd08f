// Runs the real program with a data folder of its own, and fails a test that logs an error.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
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

export class Server {
  port = "0";
  /** Where the sites are. No test may reach the real ones. */
  sites = "no-site:";

  constructor(folder, flags = []) {
    this.folder = folder;
    this.flags = flags;
  }

  /** After the first time, at the same address. */
  async start() {
    const env = {
      ...process.env,
      UNDERSTUDY_DATA_DIR: this.folder,
      UNDERSTUDY_LICHESS_URL: this.sites,
      UNDERSTUDY_CHESSCOM_URL: this.sites,
    };
    this.process = spawn(PROGRAM, ["web", "--port", this.port, "--no-open", ...this.flags], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.exited = once(this.process, "exit");
    [this.address] = await once(createInterface(this.process.stdout), "line");
    this.port = new URL(this.address).port;
  }

  async stop(signal = "SIGKILL") {
    this.process.kill(signal);
    await this.exited;
  }
}

const TYPES = { ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html" };

/** A static host that sets no special header, with the site in a sub-path. */
export class StaticHost {
  port = 0;
  site = resolve(process.env.SITE ?? "");

  constructor(folder) {
    this.folder = folder;
  }

  async start() {
    this.server = createServer(async (request, response) => {
      const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
      const content = await readFile(join(this.site, path.replace("/some/where", ""))).catch(() => null);
      const type = path.endsWith(".wasm") ? "application/wasm" : (TYPES[extname(path)] ?? "text/plain");
      response.writeHead(content && path.startsWith("/some/where/") ? 200 : 404, { "Content-Type": type });
      // The sites' addresses are part of the first module, so its download is sent elsewhere.
      const elsewhere = `(address, options) => self.fetch(address.replace(/^https:..[^/]*/, "${this.sites}"), options)`;
      response.end(path.endsWith("/download.js") ? `const fetch = ${elsewhere};\n${content}` : content);
    });
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
    this.port = this.server.address().port;
    this.address = `http://127.0.0.1:${this.port}/some/where/`;
  }

  async stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

/** A stand-in for Lichess. `lichess` has each account's games as PGN. */
export class Sites {
  lichess = {};
  requests = [];

  async start() {
    this.server = createServer((request, response) => {
      this.requests.push(request.url);
      const games = this.lichess[request.url.match(/^\/api\/games\/user\/(\w+)/)?.[1]];
      response.writeHead(games ? 200 : 404, { "Access-Control-Allow-Origin": "*" });
      response.end(games);
    });
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.server.address().port}`;
  }
}

/** Firefox logs Playwright's own scripts and styles, its own wish for an icon, and a fetch that a reload cuts short. */
const FIREFOX_NOISE =
  /^Content-Security-Policy: .* blocked (a JavaScript eval|an inline style|.*favicon)|A ServiceWorker intercepted/;

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  sites: async ({}, use) => {
    const sites = new Sites();
    await sites.start();
    await use(sites);
    sites.server.close();
    sites.server.closeAllConnections();
  },
  server: async ({ sites }, use, { project }) => {
    const Host = project.name === "site" ? StaticHost : Server;
    const server = new Host(mkdtempSync(join(tmpdir(), "understudy-")));
    server.sites = sites.address;
    await server.start();
    await use(server);
    await server.stop();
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
    // A browser logs each try to reach a program that has been stopped.
    const unexplained = errors.filter((text) => !/net::ERR_(CONNECTION|EMPTY|SOCKET)/.test(text));
    expect(unexplained.filter((text) => !FIREFOX_NOISE.test(text))).toEqual([]);
  },
});

export const button = (page, name) => page.getByRole("button", { name }).first();
export const link = (page, name) => page.getByRole("link", { name }).first();
export const heading = (page) => page.getByRole("heading", { level: 1 });
export const gameRows = (page) => page.locator(".rows li");

/** Opens a page of the navigation. */
export async function visit(page, name) {
  await link(page.getByRole("navigation", { name: "Main" }), name).click();
  const titles = {
    Analyse: "Analysis",
    Play: "Who will you play?",
    Games: "Your games",
    Train: "Training",
    Progress: "Your progress",
  };
  await expect(heading(page)).toHaveText(titles[name]);
}

/** Asks the program directly, as another tab would, and gives its answers. */
export function ask(page, ...actions) {
  return page.evaluate(async (actions) => {
    const { call } = await import(new URL("api.js", document.querySelector("script[type=module]").src));
    const answers = [];
    for (const action of actions) answers.push(await call(action));
    return answers;
  }, actions);
}

export function newGame(white, black, details = {}) {
  const usual = { draws_lots: false, clock: "", start: "", has_tutor: false, characters_resign: true };
  return { do: "new_game", setup: { players: { white, black }, ...usual, ...details } };
}

export const YOU = { kind: "you" };
export const guest = (name = "") => ({ kind: "guest", name });
export const character = (id, rating) => ({ kind: "character", id, rating });

/** Starts a game without its form, and opens it. */
export async function openGame(page, white, black, details) {
  await heading(page).waitFor();
  const [{ reply }] = await ask(page, newGame(white, black, details));
  await page.evaluate(
    (id) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve());
        location.hash = `game/${id}`;
      }),
    reply.place.id,
  );
  await page.locator("main:not([inert]) .board").waitFor();
  return reply.place.id;
}

export const startTwoPeople = (page, start = "", clock = "") =>
  openGame(page, guest(), guest(), { start, clock });

export async function challenge(page, name, level) {
  await link(page, new RegExp(`^${name}`)).click();
  await page.locator(".levels").getByText(String(level), { exact: true }).click();
  await button(page, "Start the game").click();
  await expect(heading(page)).toHaveText("Your move");
}

/** Clicks a button, and the one that answers its question. */
export async function confirm(page, name, answer = name) {
  await button(page, name).click();
  await button(page.getByRole("dialog").last(), answer).click();
}

/** Clicks a button of a game's menu. */
export async function fromMenu(page, name) {
  await button(page, "More").click();
  await button(page.getByRole("dialog", { name: "More" }), name).click();
}

export async function resign(page, name = "Resign", answer = name) {
  await fromMenu(page, name);
  await button(page.getByRole("dialog").last(), answer).click();
}

export async function type(page, text) {
  await page.getByLabel("Type a move").fill(text);
  await page.keyboard.press("Enter");
}

/**
 * Headless tabs are never out of sight, so the page is only told so. The site's worker is not told,
 * and goes on answering as one in another tab would.
 */
export function setHidden(page, isHidden) {
  return page.evaluate((value) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = () => {};
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    Worker.prototype.postMessage = postMessage;
  }, isHidden);
}

/** The pixel of a square's middle, with White at the bottom; in 3D, at this height above it. */
export async function pixel(page, square, y = 0, board = "main:not([inert]) .board") {
  const [x, z] = [square.charCodeAt(0) - 100.5, 4.5 - Number(square[1])];
  const box = await page.locator(`${board}:not([aria-busy])`).boundingBox();
  const [across, up] = await page.evaluate(
    async ([x, y, z]) => {
      if (!document.querySelector(".solid")) return [x / 4, -z / 4];
      const [{ HOME, TARGET, eyeOf, focalLength }, { projection }] = await Promise.all([
        import(new URL("solid.js", document.querySelector("script[type=module]").src)),
        import(new URL("matrix.js", document.querySelector("script[type=module]").src)),
      ]);
      const camera = projection(eyeOf(HOME), TARGET, focalLength(HOME));
      const row = (index) =>
        camera[index] * x + camera[4 + index] * y + camera[8 + index] * z + camera[12 + index];
      return [row(0) / row(3), row(1) / row(3)];
    },
    [x, y, z],
  );
  return [box.x + (box.width * (1 + across)) / 2, box.y + (box.height * (1 - up)) / 2];
}

/** In 3D, a piece that is taken needs a `height` if its foot is hidden. */
export async function click(page, uci, height = 0) {
  await page.mouse.click(...(await pixel(page, uci.slice(0, 2), HEAD)));
  await page.mouse.click(...(await pixel(page, uci.slice(2, 4), height)));
}

export async function drag(page, uci) {
  await page.mouse.move(...(await pixel(page, uci.slice(0, 2), HEAD)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(page, uci.slice(2, 4))), { steps: 2 });
  await page.mouse.up();
}

export const moves = (page) => page.locator(".moves button");

export const man = (page, square) => page.locator(`.man[data-square=${square}]`);

/** Makes both sides' moves, by turns with clicks and by dragging. */
export async function playOut(page, line) {
  const played = await moves(page).count();
  for (const [ply, uci] of line.entries()) {
    await (ply % 2 ? drag : click)(page, uci);
    await expect(moves(page)).toHaveCount(played + ply + 1);
  }
}

export const upload = (page, text) =>
  chooseFile(page, { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });

/** Firefox ESR does not tell of its file dialog, so there the field is put on the page instead. */
export async function chooseFile(page, file, opener = "Open PGN") {
  await heading(page).first().waitFor({ state: "attached" });
  if (!process.env.FIREFOX) {
    const chooser = page.waitForEvent("filechooser");
    await button(page, opener).click();
    return (await chooser).setFiles(file);
  }
  await page.evaluate(() => {
    HTMLInputElement.prototype.click = function () {
      document.querySelector("input[type=file]")?.remove();
      document.body.append(Object.assign(this, { hidden: true }));
    };
  });
  await button(page, opener).click();
  await page.locator("input[type=file]").setInputFiles(file);
}

/** The file that a step saves. Firefox ESR does not tell of downloads, so there it is caught on its way. */
export async function saved(page, step) {
  if (!process.env.FIREFOX) {
    const download = page.waitForEvent("download");
    await step();
    return readFileSync(await (await download).path());
  }
  await page.evaluate(() => {
    const [blobs, { createObjectURL }] = [new Map(), URL];
    URL.createObjectURL = (blob) => {
      const address = createObjectURL(blob);
      blobs.set(address, blob);
      return address;
    };
    window.caught = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(blobs.get(this.href).bytes());
      };
    });
  });
  await step();
  return Buffer.from(await page.evaluate(async () => [...(await window.caught)]));
}
