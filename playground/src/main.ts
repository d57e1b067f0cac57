// Loads the engine, and shows the view that the address names, as in `#scenes/pile-3d`.

import { Engine } from "./engine";
import { NetplayView } from "./netplay";
import { find, hideError, showError, type View } from "./page";
import { ScenesView } from "./scenes";
import { VerifyView } from "./verify";

/** A longer frame slows the simulation down. */
const MAX_FRAME_SECONDS = 0.1;

window.addEventListener("error", (event) => showError(event.error ?? event.message));
window.addEventListener("unhandledrejection", (event) => showError(event.reason));
find("error-close", HTMLButtonElement).addEventListener("click", hideError);

const engine = await Engine.load().finally(() => find("loading", HTMLElement).remove());
const { scenes, games, simd } = engine.ask("catalogue", {});
const scenesView = new ScenesView(engine, scenes);
const views = new Map<string, View>([
  ["scenes", scenesView],
  ["netplay", new NetplayView(engine, games)],
  ["verify", new VerifyView(simd)],
]);
let shown: View = scenesView;

function route(): void {
  // An error is about the view or the scene that is now being left.
  hideError();
  const [tab = "", name] = location.hash.slice(1).split("/");
  shown = views.get(tab) ?? scenesView;
  for (const [key, view] of views) {
    find(`view-${key}`, HTMLElement).hidden = view !== shown;
    document
      .querySelector(`nav a[href="#${key}"]`)
      ?.setAttribute("aria-current", `${view === shown}`);
  }
  shown.open(name);
}

let lastTime = performance.now();
function frame(time: number): void {
  requestAnimationFrame(frame);
  const seconds = Math.min(Math.max(time - lastTime, 0) / 1000, MAX_FRAME_SECONDS);
  lastTime = time;
  shown.frame(seconds);
}

window.addEventListener("popstate", route);
route();
requestAnimationFrame(frame);
