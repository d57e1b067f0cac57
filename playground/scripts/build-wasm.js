// Builds the crates for the browser, and puts the module where Vite finds it.
// Its arguments go to `cargo build`.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
const env = {
  ...process.env,
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
};
const cargo = (args, stdio) => execFileSync("cargo", args, { env, stdio, encoding: "utf8" });

try {
  const options = ["--release", "--package", "playground", "--target", TARGET];
  cargo(["build", ...options, ...process.argv.slice(2)], "inherit");
} catch {
  console.error(`\nThe build needs Rust and its wasm target: rustup target add ${TARGET}`);
  process.exit(1);
}
const metadata = JSON.parse(cargo(["metadata", "--no-deps", "--format-version", "1"], "pipe"));
copyFileSync(
  `${metadata.target_directory}/${TARGET}/release/playground.wasm`,
  new URL("../src/playground.wasm", import.meta.url),
);
