import { expect } from "@playwright/test";
import { fpsim, test } from "./support";

test("the golden scenes give the hashes that fpsim gives", async ({ page }) => {
  const native = fpsim("verify");
  await page.goto("/#verify");
  await expect(page.locator("#view-verify")).toBeVisible();
  await page.click("#run-golden");
  await expect(page.locator("#verdict")).toHaveText(
    `${native.length} of ${native.length} match, on simd128`,
    { timeout: 280_000 },
  );
  const hashes = await page.locator("#reports td:nth-child(3)").allTextContents();
  expect(hashes).toEqual(native.map((it) => it.hash));
});
