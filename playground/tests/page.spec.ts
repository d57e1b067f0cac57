// Loading, errors, and browsers that are small or cannot draw.

import { expect } from "@playwright/test";
import { drop, nativeHash, openPaused, playTo, test } from "./support";

test("the page says that it is loading until the engine has come", async ({ page }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/*.wasm", (route) => released.then(() => route.continue()));
  await page.goto("/#scenes/stack-2d", { waitUntil: "commit" });
  await expect(page.locator("#loading")).toBeVisible();
  release();
  await expect(page.locator("#hash")).not.toBeEmpty();
  await expect(page.locator("#loading")).toBeHidden();
});

test("an error goes when the user moves on", async ({ page }) => {
  await openPaused(page, "stack-2d");
  for (const moveOn of [
    () => page.selectOption("#scene", "pendulum-2d"),
    () => drop(page, "good.json", '{ "dimensions": 2 }'),
    () => page.click("#restart"),
    () => page.click("nav >> text=Verify"),
  ]) {
    await drop(page, "bad.json", "{");
    await expect(page.locator("#error")).toContainText("bad.json");
    await expect(page.locator("#error")).toBeVisible();
    await moveOn();
    await expect(page.locator("#error")).toBeHidden();
  }
  await page.goto("/#netplay/chess");
  await expect(page.locator("#error")).toContainText('no game is named "chess"');
  await page.selectOption("#game", "shove");
  await expect(page.locator("#error")).toBeHidden();
});

test("without WebGL the page says what to do, and still simulates", async ({ page }) => {
  await page.addInitScript(() =>
    Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }),
  );
  await openPaused(page, "stack-2d");
  await expect(page.locator("#view-scenes .viewport")).toContainText("without WebGL 2");
  expect(await playTo(page, 5)).toBe(nativeHash("stack-2d", 5));
  await expect(page.locator("#error")).toBeHidden();
});

for (const viewport of [
  { width: 320, height: 640 },
  { width: 844, height: 390 },
]) {
  test(`at ${viewport.width} × ${viewport.height} nothing overlaps or sticks out`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    for (const [view, ready] of [
      ["scenes/stack-2d", "#hash"],
      ["netplay/fighter", "#stats-1"],
      ["verify", "#run-golden"],
    ] as const) {
      await page.goto(`/#${view}`);
      await expect(page.locator(ready)).not.toBeEmpty();
      const faults = await page.evaluate(() => {
        const parts = [
          ...document.querySelectorAll("a, button, select, input, canvas, dd, h2, p, table"),
        ]
          .filter((it) => it.checkVisibility() && !it.querySelector("button"))
          .map((it) => ({ name: it.id || it.tagName, box: it.getBoundingClientRect() }));
        const overlap = (a: DOMRect, b: DOMRect) =>
          Math.min(
            Math.min(a.right, b.right) - Math.max(a.left, b.left),
            Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
          );
        return parts.flatMap(({ name, box }, index) => [
          ...(box.left < 0 || box.right > innerWidth ? [`${name} sticks out`] : []),
          ...parts
            .slice(index + 1)
            .filter((it) => overlap(box, it.box) > 1)
            .map((it) => `${name} is on ${it.name}`),
        ]);
      });
      expect(faults).toEqual([]);
    }
  });
}
