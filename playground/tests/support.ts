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

export async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Keeps each picture that the engine draws, for `bodies`. Call it before the page loads. */
export async function watchEngine(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiate;
    const watched = async (bytes: BufferSource) => {
      const { exports } = (await instantiate(bytes)).instance;
      const call = () => {
        const address = (exports.call as () => number)() >>> 0;
        const { buffer } = exports.memory as WebAssembly.Memory;
        const [, , floats, count] = new Uint32Array(buffer, address, 4);
        if (count) Object.assign(window, { picture: [...new Float32Array(buffer, floats, count)] });
        return address;
      };
      return { instance: { exports: { ...exports, call } } };
    };
    Object.assign(WebAssembly, { instantiate: watched });
  });
}

/** The position of each model in the last picture. `wasm/src/canvas.rs` has the layout. */
export async function bodies(page: Page): Promise<number[][]> {
  const picture: number[] = await page.evaluate(() => Reflect.get(window, "picture"));
  const starts = [...picture.keys()].filter((at) => at % 13 === 0 && picture[at] !== -1);
  return starts.map((at) => picture.slice(at + 3, at + 6));
}
