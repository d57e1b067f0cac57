// The camera, the pointer, "Stop at" and the browser's history, in the view of a scene.

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { bodies, drop, nativeHash, openPaused, playTo, test, watchEngine } from "./support";

const manual = readFileSync(new URL("../../docs/scenes.md", import.meta.url), "utf8");
const EXAMPLE = /r#"(.*?)"#/s.exec(manual)?.[1] ?? "";

/** The box around the coloured pixels, as shares of the canvas. Only moving bodies have a colour. */
async function coloured(page: Page): Promise<{ low: number; high: number; area: number }> {
  const png = (await page.locator("#scene-canvas").screenshot()).toString("base64");
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(
      await (await fetch(`data:image/png;base64,${base64}`)).blob(),
    );
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context?.drawImage(image, 0, 0);
    const pixels = context?.getImageData(0, 0, width, height).data ?? [];
    const box = { low: 1, high: 0, area: 0 };
    for (let at = 0; at < width * height; at++) {
      const rgb = [...pixels.slice(4 * at, 4 * at + 3)];
      if (Math.max(...rgb) - Math.min(...rgb) < 70) continue;
      const place = [(at % width) / width, at / width / height];
      box.low = Math.min(box.low, ...place);
      box.high = Math.max(box.high, ...place);
      box.area += 1 / (width * height);
    }
    return box;
  }, png);
}

async function expectInView(page: Page): Promise<void> {
  const { low, high, area } = await coloured(page);
  expect(area).toBeGreaterThan(0.0002);
  expect(area).toBeLessThan(0.1);
  expect(Math.min(low, 1 - high)).toBeGreaterThan(0.005);
}

function ball(dimensions: number, metre: number, hasGround: boolean, speed: number): string {
  const vector = (...parts: number[]) => parts.slice(0, dimensions).map((it) => it * metre);
  const ground = { type: "static", shapes: [{ type: "box", half_extents: vector(50, 1, 50) }] };
  const shapes = [{ type: "ball", radius: metre / 2 }];
  const body = { position: vector(3, 8, 0), velocity: vector(speed, 0, 0), shapes };
  return JSON.stringify({
    dimensions,
    units_per_metre: metre,
    bodies: hasGround ? [body, ground] : [body],
  });
}

for (const [name, text] of Object.entries({
  "the manual's example": EXAMPLE,
  "a ball with no ground": ball(2, 1, false, 0),
  "a thrown ball, in pixels": ball(2, 100, true, -12),
  "a thrown ball in 3D": ball(3, 1, true, 8),
})) {
  test(`${name} is in view at ticks 0 and 60`, async ({ page }) => {
    await openPaused(page, "stack-2d");
    await drop(page, "scene.json", text);
    await expect(page.locator("#scene-help")).toContainText("scene.json");
    await expectInView(page);
    await playTo(page, 60);
    await expectInView(page);
  });
}

test("Fit view finds a body that has left the picture", async ({ page }) => {
  await openPaused(page, "stack-2d");
  await drop(page, "scene.json", ball(2, 1, true, 20).replace("[50,1]", "[500,1]"));
  await expect(page.locator("#contents")).toHaveText("2 bodies");
  await playTo(page, 300);
  expect((await coloured(page)).area).toBe(0);
  await page.click("#fit");
  await expectInView(page);
});

/** Two boxes that float to the left and the right of the middle. It gives where they are drawn. */
async function openTwoBoxes(page: Page): Promise<{ xs: [number, number]; y: number }> {
  const box = (x: number) => ({
    position: [x, 0],
    shapes: [{ type: "box", half_extents: [1, 1] }],
  });
  await watchEngine(page);
  await openPaused(page, "stack-2d");
  await drop(
    page,
    "two.json",
    JSON.stringify({ dimensions: 2, gravity: [0, 0], bodies: [box(-6), box(6)] }),
  );
  await expect(page.locator("#contents")).toHaveText("2 bodies");
  const {
    x = 0,
    y = 0,
    width = 0,
    height = 0,
  } = (await page.locator("#scene-canvas").boundingBox()) ?? {};
  return { xs: [x + 0.13 * width, x + 0.87 * width], y: y + height / 2 };
}

test("a click on a body changes nothing", async ({ page }) => {
  const { xs, y } = await openTwoBoxes(page);
  const untouched = await playTo(page, 10);
  await page.click("#restart");
  await page.mouse.move(xs[0], y);
  await page.mouse.down();
  await page.mouse.move(xs[0] + 2, y);
  await page.mouse.up();
  expect(await playTo(page, 10)).toBe(untouched);
  await expect(page.locator("#edited")).toBeHidden();
});

test("after scrubbing into a drag, only the body that is grabbed next is pulled", async ({
  page,
}) => {
  const { xs, y } = await openTwoBoxes(page);
  const drag = async (x: number, rise: number, until: number) => {
    await page.fill("#stop-at", `${until}`);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - rise);
    await expect(page.locator("#tick")).toHaveText(`${until}`);
    await page.mouse.up();
  };
  await drag(xs[0], 10, 50);
  await page.fill("#scrub", "45");
  await drag(xs[1], 150, 80);
  const [left, right] = await bodies(page);
  expect(left?.[0]).toBeCloseTo(-6, 1);
  expect(right?.[1]).toBeGreaterThan(1);
});

test("Stop at waits for the whole number, and goes back to a tick that has passed", async ({
  page,
}) => {
  await openPaused(page, "stack-2d");
  await page.locator("#stop-at").pressSequentially("5");
  // Without taking the focus, as when the scene is playing already.
  await page.dispatchEvent("#play", "click");
  await expect.poll(async () => Number(await page.innerText("#tick"))).toBeGreaterThan(20);
  await page.keyboard.press("Enter");
  await expect(page.locator("#tick")).toHaveText("5");
  await expect(page.locator("#play")).toHaveText("Play");
  await expect(page.locator("#hash")).toHaveText(nativeHash("stack-2d", 5));
});

test("Back and a reload keep the scene, named or dropped", async ({ page }) => {
  const expectScene = (name: string) =>
    expect(page.locator("#scene-help")).toContainText(`run ${name} `);
  await openPaused(page, "pendulum-2d");
  await drop(page, "mine.json", EXAMPLE);
  await expectScene("mine.json");
  await page.reload();
  await expectScene("mine.json");
  await page.goBack();
  await expectScene("pendulum-2d");
  await page.goForward();
  await expectScene("mine.json");

  await page.click("#play");
  await page.selectOption("#scene", "joints-2d");
  await playTo(page, 7);
  await page.click("nav >> text=Verify");
  await page.goBack();
  await expect(page.locator("#view-scenes")).toBeVisible();
  await expect(page.locator("#tick")).toHaveText("7");
  await page.click("nav >> text=Verify");
  await page.click("nav >> text=Scenes");
  await page.reload();
  await expectScene("joints-2d");
});
