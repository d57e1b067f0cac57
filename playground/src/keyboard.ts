// The keys that play a match. They go by their place on the keyboard, whatever its layout.

import type { Keys } from "./engine";

const CODES = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
  space: ["Space"],
  j: ["KeyJ"],
  k: ["KeyK"],
};

/** Whether the focused control needs this key, to be usable without a pointer. */
function isForControl({ target, code }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("input[type=range]")) return code.startsWith("Arrow");
  // An option has the focus only while its menu is open.
  return target.matches("option") || (code === "Space" && target.matches("input, select, button"));
}

export class Keyboard {
  /** Whether a key has been pressed since this was last cleared. */
  isInUse = false;
  private readonly held = new Set<string>();
  /** Pressed since the last tick, so that a tap between two ticks still counts. */
  private readonly tapped = new Set<string>();

  /** Listens while `view` is shown. */
  constructor(view: HTMLElement) {
    window.addEventListener("keydown", (event) => {
      const isOurs = Object.values(CODES).flat().includes(event.code);
      const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
      if (!isOurs || isForControl(event) || view.hidden || hasModifier) return;
      // Else a menu would take a letter or an arrow as a choice.
      event.preventDefault();
      if (event.target instanceof HTMLElement) event.target.blur();
      this.isInUse = true;
      this.held.add(event.code);
      this.tapped.add(event.code);
    });
    window.addEventListener("keyup", (event) => this.held.delete(event.code));
    window.addEventListener("blur", () => this.held.clear());
    // A control that was just clicked would otherwise keep the arrows and the space bar.
    view.addEventListener("pointerup", ({ target }) => {
      if (target instanceof HTMLElement && !(target instanceof HTMLSelectElement)) {
        setTimeout(() => (document.activeElement as HTMLElement | null)?.blur());
      }
    });
  }

  read(): Keys {
    const isDown = (codes: string[]) =>
      codes.some((it) => this.held.has(it) || this.tapped.has(it));
    return {
      right: Number(isDown(CODES.right)) - Number(isDown(CODES.left)),
      up: Number(isDown(CODES.up)) - Number(isDown(CODES.down)),
      space: isDown(CODES.space),
      j: isDown(CODES.j),
      k: isDown(CODES.k),
    };
  }

  /** Call it when a tick has taken the keys. */
  forgetTaps(): void {
    this.tapped.clear();
  }
}
