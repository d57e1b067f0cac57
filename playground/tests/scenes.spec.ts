import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { bodies, drop, nativeHash, openPaused, playTo, test, watchEngine } from "./support";

/** One box in the middle of the view, which nothing but the pointer moves. */
const lonelyBox = (dimensions: number, metre: number) =>
  JSON.stringify({
    dimensions,
    units_per_metre: metre,
    gravity: Array(dimensions).fill(0),
    bodies: [{ shapes: [{ type: "box", half_extents: Array(dimensions).fill(metre) }] }],
  });

for (const scene of ["joints-2d", "shapes-3d"]) {
  test(`${scene} reaches the native hash, and again after scrubbing back`, async ({ page }) => {
    await openPaused(page, scene);
    const expected = nativeHash(scene, 70);
    expect(await playTo(page, 70)).toBe(expected);
    await page.fill("#scrub", "45");
    await expect(page.locator("#hash")).toHaveText(nativeHash(scene, 45));
    await page.click("#step");
    await expect(page.locator("#hash")).toHaveText(nativeHash(scene, 46));
    expect(await playTo(page, 70)).toBe(expected);
  });
}

test("every named scene opens and steps", async ({ page }) => {
  await openPaused(page, "stack-2d");
  const names = await page.locator("#scene option").allTextContents();
  expect(names).toEqual(expect.arrayContaining(["pile-2d", "hills-3d", "bridge-nav"]));
  for (const name of names) {
    await page.selectOption("#scene", name);
    await expect(page.locator("#tick")).toHaveText("0");
    await page.click("#step");
    await expect(page.locator("#tick")).toHaveText("1");
  }
  await expect(page.locator("#error")).toBeHidden();
});

test("each overlay changes the picture and not the state", async ({ page }) => {
  await openPaused(page, "stack-2d");
  const hash = await playTo(page, 10);
  const picture = () => page.locator("#scene-canvas").screenshot();
  const plain = await picture();
  for (const overlay of ["#contacts", "#bounds", "#sleep"]) {
    await page.check(overlay);
    expect((await picture()).equals(plain), overlay).toBe(false);
    await page.uncheck(overlay);
  }
  expect((await picture()).equals(plain)).toBe(true);
  await expect(page.locator("#hash")).toHaveText(hash);
});

for (const [dimensions, metre] of [
  [2, 1],
  [3, 1],
  [2, 100],
  [3, 100],
] as const) {
  test(`a dropped ${dimensions}D file's body is dragged at ${metre} units a metre, and scrubbing undoes it`, async ({
    page,
  }) => {
    const file = test.info().outputPath("box.json");
    writeFileSync(file, lonelyBox(dimensions, metre));
    await watchEngine(page);
    await openPaused(page, "stack-2d");
    await drop(page, "box.json", lonelyBox(dimensions, metre));
    await expect(page.locator("#contents")).toHaveText("1 body");

    await page.fill("#stop-at", "40");
    await page.hover("#scene-canvas");
    await page.mouse.down();
    await page.mouse.move(1100, 200);
    await expect(page.locator("#tick")).toHaveText("40");
    await page.mouse.up();
    // The pointer has gone further than the box is wide.
    expect((await bodies(page))[0]?.[0]).toBeGreaterThan(metre / 2);
    await expect(page.locator("#edited")).toContainText("at tick 1,");
    const untouched = nativeHash(file, 40);
    await expect(page.locator("#hash")).not.toHaveText(untouched);
    await page.fill("#scrub", "0");
    expect(await playTo(page, 40)).toBe(untouched);
    await expect(page.locator("#edited")).toBeHidden();
  });
}

test("a click on the floor gives agents a new goal", async ({ page }) => {
  await openPaused(page, "circle-nav");
  const undisturbed = await playTo(page, 10);
  await page.click("#restart");
  await page.click("#scene-canvas");
  await expect(page.locator("#tick")).toHaveText("10");
  await expect(page.locator("#hash")).not.toHaveText(undisturbed);
  await expect(page.locator("#edited")).toBeVisible();
});

test("a dragged box selects some of an army, and a click sends them", async ({ page }) => {
  await openPaused(page, "army-nav");
  const canvas = await page.locator("#scene-canvas").boundingBox();
  if (!canvas) throw new Error("the canvas is hidden");
  await page.mouse.move(canvas.x + 20, canvas.y + 20);
  await page.mouse.down();
  await page.mouse.move(canvas.x + canvas.width - 20, canvas.y + canvas.height / 2, { steps: 3 });
  await page.mouse.up();
  const count = Number(/(\d+) selected/.exec(await page.locator("body").innerText())?.[1]);
  expect(count).toBeGreaterThan(0);
  expect(count).toBeLessThan(410);
  await page.click("#scene-canvas");
  await expect(page.locator("#tick")).not.toHaveText("0");
  await expect(page.locator("#error")).toBeHidden();
});

test("a bad file shows its error as text, and leaves the scene", async ({ page }) => {
  await openPaused(page, "stack-2d");
  const buffer = Buffer.from('{ "dimensions": 2, "<b>gravty</b>": [0, -10] }');
  await page.setInputFiles("#file", { name: "typo.json", mimeType: "application/json", buffer });
  await expect(page.getByRole("alert")).toContainText(/typo\.json: .*<b>gravty<\/b>/);
  expect(await playTo(page, 5)).toBe(nativeHash("stack-2d", 5));
});

test("an address that names no scene says so", async ({ page }) => {
  await page.goto("/#scenes/nothing");
  await expect(page.getByRole("alert")).toContainText('no scene is named "nothing"');
  await expect(page.locator("#hash")).not.toBeEmpty();
});

test("the rarer shapes and keys of a file each draw something of their own", async ({ page }) => {
  const box = { type: "box", half_extents: [2, 1] };
  const points = [
    [-2, -2],
    [0, 0],
    [2, -2],
    [0, 2],
  ];
  const shapes = [
    [],
    [box],
    [{ ...box, angle: 0.5 }],
    [{ ...box, angle: 0.5, mirrored: true }],
    [{ ...box, rounded: 0.5 }],
    [{ type: "segment", points: points.slice(0, 2) }],
    [{ type: "closed_chain", points }],
    [{ type: "outline", points }],
  ];
  // These reach further than any of them, so the camera stays where it is.
  const corners = [-4, 4].map((at) => ({ type: "ball", radius: 0.1, offset: [at, at] }));
  await openPaused(page, "stack-2d");
  const pictures = new Set<string>();
  for (const [index, own] of shapes.entries()) {
    const bodies = [{ type: "static", shapes: [...corners, ...own] }];
    await drop(page, `${index}.json`, JSON.stringify({ dimensions: 2, bodies }));
    await expect(page.locator("#scene-help")).toContainText(`run ${index}.json`);
    pictures.add((await page.locator("#scene-canvas").screenshot()).toString("base64"));
  }
  expect(pictures.size).toBe(shapes.length);
});
