// Devices join over loopback, each in a browser context of its own.

import { Server, ask, button, expect, heading, link, moves, test, type } from "./fixtures.js";

async function join(browser, origin, code, name) {
  const page = await (await browser.newContext()).newPage();
  await page.goto(origin);
  await page.getByLabel("The code").fill("WRONG");
  await button(page, "Join").click();
  await expect(page.getByRole("alert")).toContainText("not the code");
  await page.getByLabel("The code").fill(code.toLowerCase());
  await button(page, "Join").click();
  await page.getByLabel("my name is").fill(name);
  await button(page, "Join").click();
  await expect(heading(page)).toHaveText("Who will you play?");
  return page;
}

test("two devices play while a third watches, until one is removed", async ({ page, browser, server }) => {
  const lan = new Server(server.folder, ["--lan"]);
  await lan.start();
  try {
    const { origin } = new URL(lan.address);
    await page.goto(lan.address);
    await link(page, "Invite a device").click();
    const code = await page.locator("#code").textContent();
    const ann = await join(browser, origin, code, "<b>Ann");
    const bo = await join(browser, origin, code, "Bo");
    expect((await ann.request.get(new URL("devices", ann.url()).href)).status()).toBe(403);
    expect((await ann.request.get(`${origin}/page/main.js`)).status()).toBe(403);

    await link(ann, "Two devices").click();
    await ann.getByRole("dialog").getByRole("radio", { name: "White" }).check();
    await button(ann, "Start the game").click();
    await expect(bo.locator("#shared")).toContainText("<b>Ann invites you to play Black");
    await button(bo, "Accept").click();
    await expect(heading(ann)).toHaveText("Your move");
    await type(ann, "e4");
    await link(page, "Back to the opponents").click();
    await link(page.locator("#shared"), "Watch").click();
    await expect(moves(page)).toHaveCount(1);

    await lan.stop();
    await lan.start();
    await expect(async () => {
      await type(bo, "e5");
      await expect(moves(ann)).toHaveCount(2, { timeout: 2000 });
    }).toPass();
    const game = new URL(bo.url()).hash.split("/")[1];
    const [{ refusal }] = await ask(bo, {
      do: "play",
      game,
      turn: 0,
      side: "white",
      command: { name: "resign" },
    });
    expect(refusal).toContain("not yours");

    await page.goto(`${lan.address}devices`);
    await page.locator(".device", { hasText: "Bo" }).getByRole("button").click();
    await expect(bo.locator("body")).toContainText("has been removed");
  } finally {
    await lan.stop();
  }
});
