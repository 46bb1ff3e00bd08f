import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { defineConfig } from "@playwright/test";

const chromium = () => ({
  launchOptions: {
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-background-networking"],
  },
});
const firefox = () => ({
  browserName: "firefox",
  channel: "moz-firefox",
  // Without a window it has no WebGL.
  headless: false,
  launchOptions: { executablePath: fileURLToPath(new URL("firefox.js", import.meta.url)) },
});

export default defineConfig({
  outputDir: "../../target/web-tests",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  workers: 1,
  reporter: "list",
  // Each test runs on both transports, unless it is tagged for one.
  projects: [
    { name: "server", grepInvert: /@site/ },
    { name: "site", grepInvert: /@server/, testIgnore: /guards|lan|screens/ },
  ].filter(({ name }) => name === "server" || process.env.SITE),
  use: { viewport: { width: 1280, height: 720 }, ...(process.env.FIREFOX ? firefox() : chromium()) },
});
