import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testMatch: process.env.BENCH ? "*.bench.js" : "*.spec.js",
  outputDir: "../../target/web-tests",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      args: ["--enable-unsafe-swiftshader", "--disable-background-networking"],
    },
  },
});
