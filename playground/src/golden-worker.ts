// Runs the golden scenes away from the page's thread. It posts their number, then each report.

import { Engine } from "./engine";

async function run(): Promise<void> {
  const engine = await Engine.load();
  const count = engine.ask("startGolden", {});
  postMessage(count);
  for (let index = 0; index < count; index++) postMessage(engine.ask("nextGolden", {}));
}

run().catch(reportError);
