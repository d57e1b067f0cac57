// The view of one scene: play it, drag its bodies, and scrub back through time.

import type { Engine, Point, Setting } from "./engine";
import { find, hideError, setText, showError, type View } from "./page";
import { Viewport } from "./viewport";

const FIRST_SCENE = "pyramid-3d";
const GROUPS = { "-2d": "2D physics", "-3d": "3D physics", "-nav": "Navigation" };
const MAX_FILE_BYTES = 32 << 20;
/** A frame stops stepping after this long, so that a heavy scene slows down and the page does not. */
const STEP_BUDGET_MS = 25;
const TIMED_STEPS = 30;
/** A press that moves less than this is a click. */
const CLICK_PIXELS = 5;

export class ScenesView implements View {
  private readonly viewport = new Viewport(find("scene-canvas", HTMLCanvasElement));
  private readonly menu = find("scene", HTMLSelectElement);
  private readonly scrub = find("scrub", HTMLInputElement);
  private readonly stopAt = find("stop-at", HTMLInputElement);
  /** Opens the current scene afresh. */
  private source?: () => Setting;
  private isCrowd = false;
  private isPlaying = true;
  private tickRate = 60;
  private tick = 0;
  private ticksDue = 0;
  /** The times of the last few steps. */
  private stepMs: number[] = [];
  /** Where the pointer is, while it holds a body. */
  private pointer: Point | null = null;

  constructor(
    private readonly engine: Engine,
    names: string[],
  ) {
    for (const [ending, label] of Object.entries(GROUPS)) {
      const group = Object.assign(document.createElement("optgroup"), { label });
      group.append(...names.filter((it) => it.endsWith(ending)).map((it) => new Option(it)));
      this.menu.append(group);
    }
    this.menu.addEventListener("change", () => {
      history.replaceState(null, "", `#scenes/${this.menu.value}`);
      this.open(this.menu.value);
    });
    this.listenToControls();
    this.listenToPointer();
    this.listenForFiles();
  }

  open(name: string | undefined): void {
    if (name) this.load(name, true, () => this.engine.ask("openScene", { name }));
    if (!this.source)
      this.load(FIRST_SCENE, true, () => this.engine.ask("openScene", { name: FIRST_SCENE }), true);
  }

  frame(seconds: number): void {
    if (this.isPlaying) {
      const [start, before] = [performance.now(), this.tick];
      this.ticksDue += seconds * this.tickRate;
      while (this.isPlaying && this.ticksDue >= 1 && performance.now() - start < STEP_BUDGET_MS) {
        this.ticksDue -= 1;
        this.step();
        if (this.tick === this.stopAt.valueAsNumber) this.setPlaying(false);
      }
      this.ticksDue %= 1;
      if (this.tick !== before) this.show();
    }
    this.viewport.render();
  }

  /** A scene that is refused leaves the last one running. */
  private load(name: string, isNamed: boolean, source: () => Setting, keepsError = false): void {
    let setting: Setting;
    try {
      setting = source();
    } catch (error) {
      showError(error, isNamed ? undefined : name);
      return;
    }
    if (!keepsError) hideError();
    this.source = source;
    this.menu.value = isNamed ? name : "";
    this.isCrowd = isNamed && name.endsWith("-nav");
    this.tickRate = setting.tickRate;
    this.stepMs = [];
    this.pointer = null;
    this.viewport.reset(setting);
    this.describe(name, setting.isFlat);
    this.show();
  }

  private describe(name: string, isFlat: boolean): void {
    const camera = `Drag the background to ${isFlat ? "pan" : "orbit"}, and scroll to zoom.`;
    const help = this.isCrowd
      ? `Click the floor to send the agents there. ${camera}`
      : `Drag a body. ${camera} Until you drag one, "fpsim run ${name} --ticks N" prints the same hash.`;
    setText("scene-help", help);
    setText("contacts-name", this.isCrowd ? "Waypoints" : "Contacts");
    setText("bounds-name", this.isCrowd ? "Polygons" : "Bounds");
  }

  private step(): void {
    const start = performance.now();
    this.tick = this.engine.ask("step", { ticks: 1, pointer: this.pointer });
    // Browsers round their clocks, so only a mean over many steps tells anything.
    this.stepMs = [performance.now() - start, ...this.stepMs].slice(0, TIMED_STEPS);
  }

  private show(): void {
    const isOn = (id: string) => find(id, HTMLInputElement).checked;
    const overlays = { contacts: isOn("contacts"), bounds: isOn("bounds"), sleep: isOn("sleep") };
    const status = this.engine.ask("drawScene", { overlays });
    this.viewport.setPicture(this.engine.picture);
    this.tick = status.tick;
    Object.assign(this.scrub, { min: status.firstTick, max: status.lastTick, value: status.tick });
    setText("tick", `${status.tick}`);
    setText("contents", status.contents);
    const meanMs = this.stepMs.reduce((sum, ms) => sum + ms, 0) / this.stepMs.length;
    setText("step-time", Number.isNaN(meanMs) ? "–" : `${meanMs.toFixed(2)} ms`);
    setText("state-size", `${(status.stateBytes / 1024).toFixed(1)} KiB`);
    setText("hash", status.hash);
  }

  private setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    setText("play", isPlaying ? "Pause" : "Play");
  }

  private listenToControls(): void {
    const on = (id: string, type: string, action: () => void) =>
      find(id, HTMLElement).addEventListener(type, () => {
        action();
        this.show();
      });
    on("play", "click", () => this.setPlaying(!this.isPlaying));
    on("step", "click", () => {
      this.setPlaying(false);
      this.step();
    });
    on("restart", "click", () => this.source?.());
    on("scrub", "input", () => {
      this.setPlaying(false);
      this.engine.ask("seek", { tick: this.scrub.valueAsNumber });
    });
    for (const overlay of ["contacts", "bounds", "sleep"]) on(overlay, "change", () => {});
  }

  private listenToPointer(): void {
    const { canvas } = this.viewport;
    const press = (event: MouseEvent) => {
      const { origin, direction } = this.viewport.ray(event);
      return this.engine.ask("press", { origin: origin.toArray(), direction: direction.toArray() });
    };
    let down = { x: 0, y: 0 };
    const grab = (event: PointerEvent) => {
      down = event;
      if (this.isCrowd || event.button !== 0 || this.pointer) return;
      this.pointer = press(event);
      if (!this.pointer) return;
      // The camera's controls must not see it.
      event.stopPropagation();
      canvas.setPointerCapture(event.pointerId);
      this.setPlaying(true);
    };
    canvas.parentElement?.addEventListener("pointerdown", grab, { capture: true });
    canvas.addEventListener("pointermove", (event) => {
      this.pointer &&= this.viewport.under(event, this.pointer);
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.pointer = null;
    });
    canvas.addEventListener("click", (event) => {
      if (!this.isCrowd || Math.hypot(event.x - down.x, event.y - down.y) > CLICK_PIXELS) return;
      press(event);
      this.setPlaying(true);
    });
  }

  private listenForFiles(): void {
    const read = async (file: File | undefined) => {
      if (!file) return;
      if (file.size > MAX_FILE_BYTES) return showError("it is larger than 32 MiB", file.name);
      const bytes = new Uint8Array(await file.arrayBuffer());
      history.replaceState(null, "", "#scenes");
      window.dispatchEvent(new HashChangeEvent("hashchange"));
      this.load(file.name, false, () => this.engine.ask("openFile", {}, bytes));
    };
    const chooser = find("file", HTMLInputElement);
    chooser.addEventListener("change", async () => {
      await read(chooser.files?.[0]);
      // So that the same file can be chosen again after an edit.
      chooser.value = "";
    });
    window.addEventListener("dragover", (event) => event.preventDefault());
    window.addEventListener("drop", (event) => {
      event.preventDefault();
      read(event.dataTransfer?.files[0]);
    });
  }
}
