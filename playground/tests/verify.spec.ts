import { expect } from "@playwright/test";
import { fpsim, test } from "./support";

test("the golden scenes give the hashes that fpsim gives, and a wrong pin shows", async ({
  page,
}) => {
  const native = fpsim("verify");
  // The pins are text inside the module.
  await page.context().route("**/*.wasm", async (route) => {
    const response = await route.fetch();
    const body = await response.body();
    body.write("0".repeat(16), body.indexOf(String(native[0]?.hash)));
    await route.fulfill({ response, body });
  });
  await page.goto("/#verify");
  await expect(page.locator("#view-verify")).toBeVisible();
  await page.click("#run-golden");
  await expect(page.locator("#verdict")).toHaveText(
    `${native.length - 1} of ${native.length} match, on simd128`,
    { timeout: 280_000 },
  );
  const hashes = await page.locator("#reports td:nth-child(3)").allTextContents();
  expect(hashes).toEqual(native.map((it) => it.hash));
  const results = await page.locator("#reports td:last-child").allTextContents();
  expect(results).toEqual(native.map((_, index) => (index === 0 ? "different" : "same")));
  await expect(page.locator("#verdict")).toHaveCSS("color", "rgb(255, 107, 107)");
});
