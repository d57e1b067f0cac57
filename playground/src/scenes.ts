// The view of one scene: play it, drag its bodies, and scrub back through time.

import { listenForBoxes } from "./box-selection";
import type { Engine, Point, Setting } from "./engine";
import { find, hideError, navigate, setText, showError, type View } from "./page";
import { currentFile, listenForFiles, remember, type SceneFile } from "./scene-files";
import { StopField } from "./stop-field";
import { Viewport } from "./viewport";

const FIRST_SCENE = "pyramid-3d";
const ARMY_SCENE = "army-nav";
const GROUPS = { "-2d": "2D physics", "-3d": "3D physics", "-nav": "Navigation" };
/** A frame stops stepping after this long, so that a heavy scene slows down and the page does not. */
const STEP_BUDGET_MS = 25;
const TIMED_STEPS = 30;
/** A press that moves less than this is a click. */
const CLICK_PIXELS = 5;

/** A named scene, or a file. */
type Source = string | SceneFile;

const identify = (source?: Source) => (typeof source === "object" ? source.id : source);

export class ScenesView implements View {
  private readonly viewport = new Viewport(find("scene-canvas", HTMLCanvasElement));
  private readonly menu = find("scene", HTMLSelectElement);
  /** Stands in the menu for a file while that is shown. */
  private readonly fileOption = Object.assign(new Option("", ""), { hidden: true });
  private readonly scrub = find("scrub", HTMLInputElement);
  private readonly stopAt = new StopField(find("stop-at", HTMLInputElement), (tick) =>
    this.returnTo(tick),
  );
  private source?: Source;
  private setting?: Setting;
  /** Whether the scene has been loaded and not yet presented. */
  private isNew = false;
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
      if (this.load(this.menu.value)) navigate(`#scenes/${this.menu.value}`);
    });
    this.listenToControls();
    this.listenToPointer();
    this.listenToSelection();
    listenForFiles((file) => this.load(file) && remember(file, true));
  }

  open(name: string | undefined): void {
    const wanted = name || currentFile();
    if (wanted && identify(wanted) !== identify(this.source)) this.load(wanted);
    if (!this.source) this.load(FIRST_SCENE);
    // The address names what is shown, even if it asked for nothing or for what was refused.
    if (typeof this.source === "object") remember(this.source, false);
    else history.replaceState(null, "", `#scenes/${this.source}`);
    if (this.isNew) this.present();
  }

  frame(seconds: number): void {
    if (this.isPlaying) {
      const [start, before] = [performance.now(), this.tick];
      this.ticksDue += seconds * this.tickRate;
      while (this.isPlaying && this.ticksDue >= 1 && performance.now() - start < STEP_BUDGET_MS) {
        this.ticksDue -= 1;
        this.step();
        if (this.tick === this.stopAt.tick) this.setPlaying(false);
      }
      this.ticksDue %= 1;
      if (this.tick !== before) this.show();
    }
    this.viewport.render();
  }

  /** Whether it opened. A scene that is refused leaves the last one running. */
  private load(source: Source): boolean {
    try {
      this.setting =
        typeof source === "string"
          ? this.engine.ask("openScene", { name: source })
          : this.engine.ask("openFile", {}, source.bytes);
    } catch (error) {
      showError(error, typeof source === "string" ? undefined : source.name);
      return false;
    }
    this.source = source;
    this.isNew = true;
    return true;
  }

  /** Shows a scene that has just been loaded. The view must be visible. */
  private present(): void {
    const { source, setting } = this;
    if (!source || !setting) return;
    this.isNew = false;
    this.fileOption.remove();
    if (typeof source === "object")
      this.menu.append(Object.assign(this.fileOption, { text: source.name }));
    this.menu.value = typeof source === "string" ? source : "";
    this.isCrowd = typeof source === "string" && source.endsWith("-nav");
    this.tickRate = setting.tickRate;
    this.stepMs = [];
    this.pointer = null;
    this.viewport.reset(setting);
    this.describe(typeof source === "string" ? source : source.name, setting.isFlat);
    this.show();
  }

  /** Goes back to tick 0, and leaves the camera where it is. */
  private restart(): void {
    if (this.source && this.load(this.source)) hideError();
    this.isNew = false;
  }

  /** Goes back to a tick that has passed: from its snapshot, or else by playing up to it again. */
  private returnTo(tick: number): void {
    if (tick > this.tick) return;
    if (this.engine.ask("seek", { tick }) !== tick) this.restart();
    this.show();
    this.setPlaying(this.tick < tick);
  }

  private describe(name: string, isFlat: boolean): void {
    const camera = `Drag the background to ${isFlat ? "pan" : "orbit"}, and scroll to zoom.`;
    const help = this.isCrowd
      ? `Click the floor to send the agents there. ${camera}`
      : `Drag a body. ${camera} Until you drag one, "fpsim run ${name} --ticks N" prints the same hash.`;
    const armyHelp =
      "Drag a box to select units, and click the floor to send them. Drag with Shift to pan, and scroll to zoom.";
    setText("scene-help", name === ARMY_SCENE ? armyHelp : help);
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
    const edit = `You changed this run at tick ${status.editedSince}, so its hash is its own. Restart or scrub back to undo that.`;
    setText("edited", status.editedSince === null ? "" : edit);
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
    on("restart", "click", () => this.restart());
    on("fit", "click", () => {
      if (!this.setting) return;
      this.viewport.fit(this.engine.ask("framing", {}) ?? this.setting.bounds, this.setting.isFlat);
    });
    on("scrub", "input", () => {
      this.setPlaying(false);
      this.engine.ask("seek", { tick: this.scrub.valueAsNumber });
    });
    for (const overlay of ["contacts", "bounds", "sleep"]) on(overlay, "change", () => {});
  }

  private listenToSelection(): void {
    const isOn = () => this.source === ARMY_SCENE;
    listenForBoxes(this.viewport.canvas, isOn, CLICK_PIXELS, (corners) => {
      const rays = corners.map((corner): [Point, Point] => {
        const { origin, direction } = this.viewport.ray(corner);
        return [origin.toArray(), direction.toArray()];
      });
      this.engine.ask("select", { rays });
      this.show();
    });
  }

  private listenToPointer(): void {
    const { canvas } = this.viewport;
    const press = (event: MouseEvent) => {
      const { origin, direction } = this.viewport.ray(event);
      return this.engine.ask("press", { origin: origin.toArray(), direction: direction.toArray() });
    };
    let down = { x: 0, y: 0 };
    const hasMoved = ({ x, y }: MouseEvent) => Math.hypot(x - down.x, y - down.y) > CLICK_PIXELS;
    /** The point of a body that was pressed. It is held once the pointer moves. */
    let pressed: Point | null = null;
    const grab = (event: PointerEvent) => {
      if (pressed) return;
      down = event;
      if (this.isCrowd || event.button !== 0) return;
      pressed = press(event);
      if (!pressed) return;
      // The camera's controls must not see it.
      event.stopPropagation();
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.parentElement?.addEventListener("pointerdown", grab, { capture: true });
    canvas.addEventListener("pointermove", (event) => {
      if (!pressed || !(this.pointer || hasMoved(event))) return;
      if (!this.pointer) this.setPlaying(true);
      this.pointer = this.viewport.under(event, pressed);
    });
    canvas.addEventListener("lostpointercapture", () => {
      pressed = this.pointer = null;
    });
    canvas.addEventListener("click", (event) => {
      if (!this.isCrowd || hasMoved(event)) return;
      press(event);
      this.setPlaying(true);
    });
  }
}
