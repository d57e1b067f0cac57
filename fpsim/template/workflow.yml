name: Check
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add aarch64-unknown-linux-gnu wasm32-unknown-unknown
      - run: sudo apt-get update && sudo apt-get install -y qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
      - run: cargo clippy --all-targets -- -D warnings
      - run: cargo test
      - run: cargo run -- verify --targets arm64,wasm
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: worlds
          path: target/golden
          if-no-files-found: ignore
