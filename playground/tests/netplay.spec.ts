import { expect } from "@playwright/test";
import { test } from "./support";

for (const game of ["shove", "fighter", "dodgeball", "joyride"]) {
  test(`two peers of ${game} roll back and agree on a bad link`, async ({ page }) => {
    await page.goto(`/#netplay/${game}`);
    await expect(page.locator("#sync")).not.toBeEmpty();
    await page.fill("#delay", "250");
    await page.fill("#loss", "10");
    await expect(page.locator("#sync")).toHaveText(/^Same hash at tick \d{3}/);
    for (const stats of ["#stats-0", "#stats-1"]) {
      await expect(page.locator(stats)).toHaveText(/ [1-9]\d* rollbacks/);
    }
  });
}

test("a key takes over the first seat, and the other peer sees it", async ({ page }) => {
  await page.goto("/#netplay/fighter");
  await expect(page.locator("#pilot")).toContainText("bot");
  // Walking off the stage costs a stock.
  await page.keyboard.down("ArrowLeft");
  await expect(page.locator("#pilot")).toContainText("you");
  await expect(page.locator("#score-1 span").first()).toHaveText(/% ●●$/);
  const tick = Number(/\d+/.exec(await page.innerText("#stats-1"))?.[0]);
  expect(tick).toBeLessThan(400);
});

test("a movement key plays, and does not choose, while the menu has the focus", async ({
  page,
}) => {
  await page.goto("/#netplay/fighter");
  await expect(page.locator("#pilot")).toContainText("bot");
  for (const key of ["s", "d", "ArrowDown", "ArrowUp"]) {
    await page.focus("#game");
    await page.keyboard.press(key);
    await expect(page.locator("#game")).toHaveValue("fighter");
  }
  await expect(page.locator("#pilot")).toContainText("you");
});

test("a match ends with its result, and Restart begins another", async ({ page }) => {
  // Long frames that draw nothing get through minutes of play in seconds.
  await page.addInitScript(() => {
    let time = 0;
    window.requestAnimationFrame = (frame) =>
      window.setTimeout(() => {
        time += 50;
        frame(time);
      });
    Object.assign(HTMLCanvasElement.prototype, { getContext: () => null });
  });
  await page.goto("/#netplay/fighter");
  await expect(page.locator("#result")).toContainText(/^(Blue|Red|Green|Yellow) wins/);
  await expect(page.locator("#score-0 span")).toHaveCount(1);
  await page.click("#rematch");
  await expect(page.locator("#result")).toBeHidden();
  await expect(page.locator("#score-0 span")).toHaveCount(4);
});

test("hashes that differ show as a desync", async ({ page }) => {
  // The games are deterministic, so the engine's reply is falsified.
  await page.addInitScript(() => {
    const { parse } = JSON;
    JSON.parse = (text: string) => parse(text.replace(/"hashes":\["\w+"/, '"hashes":["0"'));
  });
  await page.goto("/#netplay/fighter");
  await expect(page.locator("#sync")).toHaveText(/^Desync at tick \d+/);
  await expect(page.locator("#sync")).toHaveCSS("color", "rgb(255, 107, 107)");
});
