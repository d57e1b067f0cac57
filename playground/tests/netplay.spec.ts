import { expect } from "@playwright/test";
import { test } from "./support";

for (const game of ["shove", "fighter", "dodgeball"]) {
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
