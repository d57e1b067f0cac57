// The view of a match: two peers side by side, with a bad link between them.

import type { Engine, PeerStatus, Setting } from "./engine";
import { Keyboard } from "./keyboard";
import { find, navigate, setText, showError, type View } from "./page";
import { Viewport } from "./viewport";

const FIRST_GAME = "fighter";
/** The depth, in ticks, of a bar that fills the chart. */
const DEEPEST_BAR = 24;
const BAR_PIXELS = 3;

/** What one peer shows. */
class Pane {
  private readonly viewport: Viewport;
  private readonly chart: HTMLCanvasElement;
  /** The depth of each recent frame's rollback. */
  private depths: number[] = [];

  constructor(private readonly index: number) {
    this.viewport = new Viewport(find(`peer-${index}`, HTMLCanvasElement));
    this.chart = find(`chart-${index}`, HTMLCanvasElement);
  }

  reset(setting: Setting): void {
    this.viewport.reset(setting);
    this.depths = [];
  }

  show(status: PeerStatus, picture: Float32Array): void {
    this.viewport.setPicture(picture);
    this.viewport.render();
    const ahead = status.tick - status.confirmedTick;
    setText(
      `stats-${this.index}`,
      `tick ${status.tick} · ${status.rollbacks} rollbacks · ${ahead} ticks predicted`,
    );
    const scores = status.score.map(([colour, textContent]) => {
      const entry = Object.assign(document.createElement("span"), { textContent });
      entry.style.color = `#${colour.toString(16).padStart(6, "0")}`;
      return entry;
    });
    find(`score-${this.index}`, HTMLElement).replaceChildren(...scores);
    this.plot(status.rollback);
  }

  private plot(depth: number): void {
    const { width, height } = this.chart;
    const context = this.chart.getContext("2d");
    if (!context) return;
    this.depths = [depth, ...this.depths].slice(0, width / BAR_PIXELS);
    context.clearRect(0, 0, width, height);
    context.fillStyle = "#ff4fd8";
    this.depths.forEach((ticks, age) => {
      context.fillRect(
        width - (age + 1) * BAR_PIXELS,
        height,
        BAR_PIXELS - 1,
        (-height * ticks) / DEEPEST_BAR,
      );
    });
  }
}

export class NetplayView implements View {
  private readonly panes = [new Pane(0), new Pane(1)];
  private readonly keyboard = new Keyboard(find("view-netplay", HTMLElement));
  private readonly menu = find("game", HTMLSelectElement);
  private readonly delay = find("delay", HTMLInputElement);
  private readonly loss = find("loss", HTMLInputElement);
  /** Also the seed of the current one. */
  private matches = 0;
  private game?: string;
  private tick = 0;

  constructor(
    private readonly engine: Engine,
    private readonly games: string[],
  ) {
    this.menu.append(...games.map((name) => new Option(name)));
    this.menu.addEventListener("change", () => {
      this.menu.blur();
      navigate(`#netplay/${this.menu.value}`);
    });
    find("rematch", HTMLButtonElement).addEventListener("click", () => this.start());
    for (const slider of [this.delay, this.loss]) {
      slider.addEventListener("input", () => this.labelSliders());
      slider.addEventListener("change", () => this.setLink());
    }
    this.labelSliders();
  }

  open(name: string | undefined): void {
    const isKnown = name !== undefined && this.games.includes(name);
    if (name && !isKnown) showError(`no game is named "${name}"`);
    const game = isKnown ? name : (this.game ?? FIRST_GAME);
    history.replaceState(null, "", `#netplay/${game}`);
    if (game === this.game) return;
    this.game = this.menu.value = game;
    this.keyboard.isInUse = false;
    this.start();
  }

  frame(seconds: number): void {
    const keys = this.keyboard.isInUse ? this.keyboard.read() : null;
    const { checked, result } = this.engine.ask("play", {
      micros: Math.round(seconds * 1e6),
      keys,
    });
    const smooth = find("smooth", HTMLInputElement).checked;
    this.panes.forEach((pane, peer) => {
      const status = this.engine.ask("drawPeer", { peer, smooth });
      pane.show(status, this.engine.picture);
      if (peer === 0 && status.tick !== this.tick) {
        this.tick = status.tick;
        this.keyboard.forgetTaps();
      }
    });

    const isSame = checked && checked.hashes[0] === checked.hashes[1];
    find("sync", HTMLElement).dataset.passed = `${isSame}`;
    setText(
      "sync",
      checked ? `${isSame ? "Same hash" : "Desync"} at tick ${checked.tick}` : "Starting",
    );
    setText("pilot", keys ? "you, in blue" : "a bot until you press a key");
    setText("result", result ? `${result}. Press Restart for another match.` : "");
  }

  private start(): void {
    const { setting, keys } = this.engine.ask("startMatch", {
      game: this.menu.value,
      seed: ++this.matches,
    });
    this.setLink();
    setText("keys", keys);
    for (const pane of this.panes) pane.reset(setting);
  }

  private setLink(): void {
    this.engine.ask("setLink", {
      roundTripMs: this.delay.valueAsNumber,
      loss: this.loss.valueAsNumber / 100,
    });
  }

  private labelSliders(): void {
    setText("delay-text", `${this.delay.value} ms`);
    setText("loss-text", `${this.loss.value}%`);
  }
}
