// node time.mjs MODULE ROUNDS SCENE...

import { readFileSync } from "node:fs";

const [path, rounds, ...scenes] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(path));
const engine = instance.exports;

// Each round returns how many ticks it ran.
function bestSeconds(round, turns = Number(rounds)) {
  let best = Infinity;
  for (let count = 0; count < turns; count++) {
    const start = performance.now();
    const ticks = round();
    best = Math.min(best, (performance.now() - start) / 1000 / ticks);
  }
  return best;
}

const times = scenes.map((scene) => {
  for (const letter of scene) engine.spell(letter.codePointAt(0));
  if (!engine.load()) {
    console.error(`error: cannot build a scene named ${JSON.stringify(scene)}`);
    process.exit(1);
  }
  if (engine.is_in_motion()) return [bestSeconds(engine.step_round, 1), 0];
  const step = bestSeconds(engine.step_round);
  engine.fill_ring();
  return [step, bestSeconds(engine.rollback_round)];
});
console.log(JSON.stringify(times));
