// What the tests share.

import { execFileSync } from "node:child_process";
import { test as base, expect, type Page } from "@playwright/test";

/** Fails on any error that the page throws or logs. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** The lines that the native `fpsim` prints. `FPSIM` may name one that is built already. */
export function fpsim(...args: string[]): Record<string, unknown>[] {
  const built = process.env.FPSIM;
  const start = built ? [] : ["run", "--quiet", "--package", "fpsim", "--"];
  const output = execFileSync(built ?? "cargo", [...start, ...args, "--json"], {
    encoding: "utf8",
  });
  return output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function nativeHash(scene: string, ticks: number): string {
  return String(fpsim("run", scene, "--ticks", `${ticks}`).at(-1)?.hash);
}

/** Opens a scene, paused at tick 0. */
export async function openPaused(page: Page, scene: string): Promise<void> {
  await page.goto("/#scenes/stack-2d");
  await expect(page.locator("#hash")).not.toBeEmpty();
  await page.click("#play");
  await page.selectOption("#scene", scene);
  await expect(page.locator("#tick")).toHaveText("0");
}

/** Plays on from a pause, and gives the hash at `tick`. */
export async function playTo(page: Page, tick: number): Promise<string> {
  await page.fill("#stop-at", `${tick}`);
  await page.click("#play");
  await expect(page.locator("#tick")).toHaveText(`${tick}`);
  return page.innerText("#hash");
}
