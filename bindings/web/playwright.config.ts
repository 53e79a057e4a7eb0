import { execSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

const PORT = 41730;

export default defineConfig({
  projects: ["tests", "benches"].map((name) => ({ name, testDir: name })),
  workers: 1,
  // These only end a test that hangs. A busy machine is to pass.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    },
  },
  webServer: { command: `npm run serve -- --port ${PORT} --strictPort`, port: PORT },
});
