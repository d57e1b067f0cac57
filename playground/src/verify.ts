// The view that runs the golden scenes in this browser.

import type { GoldenReport } from "./engine";
import { find, hideError, setText, showError, type View } from "./page";

export class VerifyView implements View {
  private readonly button = find("run-golden", HTMLButtonElement);
  private readonly table = find("reports", HTMLTableSectionElement);
  private readonly verdict = find("verdict", HTMLElement);

  /** `simd` names the instruction set that the engine runs on. */
  constructor(private readonly simd: string) {
    this.button.addEventListener("click", () => this.run());
  }

  open(): void {}

  frame(): void {}

  private run(): void {
    this.button.disabled = true;
    this.table.replaceChildren();
    delete this.verdict.dataset.passed;
    hideError();
    setText("verdict", "Loading");
    const worker = new Worker(new URL("./golden-worker.ts", import.meta.url), { type: "module" });
    const finish = (passed: boolean, text: string) => {
      worker.terminate();
      this.button.disabled = false;
      this.verdict.dataset.passed = `${passed}`;
      setText("verdict", text);
    };

    let [count, passed] = [0, 0];
    worker.addEventListener("message", ({ data }: MessageEvent<number | GoldenReport>) => {
      if (typeof data === "number") {
        count = data;
      } else {
        this.addRow(data);
        passed += Number(data.passed);
      }
      const done = this.table.rows.length;
      if (done < count) setText("verdict", `Running ${done + 1} of ${count}`);
      else finish(passed === count, `${passed} of ${count} match, on ${this.simd}`);
    });
    worker.addEventListener("error", (event) => {
      showError(event.message ?? "The worker did not load");
      finish(false, "Stopped");
    });
  }

  private addRow({ scene, checkpoint, hash, expected, error, passed }: GoldenReport): void {
    const row = this.table.insertRow();
    for (const text of [scene, checkpoint, hash, expected]) row.insertCell().textContent = text;
    const result = row.insertCell();
    result.textContent = error ?? (passed ? "same" : "different");
    result.dataset.passed = `${passed}`;
  }
}
