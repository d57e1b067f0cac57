import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = 4173;
const installed = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export default defineConfig({
  testDir: "tests",
  workers: 1,
  // Without a graphics card, a frame can take most of a second.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    viewport: { width: 1280, height: 720 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? installed,
      args: ["--enable-unsafe-swiftshader"],
    },
  },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort`, port: PORT },
});
