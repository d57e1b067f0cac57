// The crates, as wasm. `wasm/src/request.rs` is the other side of these types.

import moduleUrl from "./playground.wasm?url";

export type Point = [number, number, number];

export interface Setting {
  isFlat: boolean;
  tickRate: number;
  bounds: [Point, Point];
  /** Each has three corners for a triangle. */
  models: Point[][];
}

export interface Keys {
  right: number;
  up: number;
  space: boolean;
  j: boolean;
  k: boolean;
}

export interface PeerStatus {
  score: [colour: number, text: string][];
  tick: number;
  confirmedTick: number;
  /** How many ticks the last frame simulated again. */
  rollback: number;
  rollbacks: number;
}

export interface GoldenReport {
  scene: string;
  checkpoint: string;
  hash: string;
  expected: string;
  error: string | null;
  passed: boolean;
}

/** Each request's fields and its reply. */
interface Requests {
  catalogue: [object, { scenes: string[]; games: string[]; simd: string }];
  openScene: [{ name: string }, Setting];
  openFile: [object, Setting];
  step: [{ ticks: number; pointer: Point | null }, number];
  seek: [{ tick: number }, number];
  press: [{ origin: Point; direction: Point }, Point | null];
  select: [{ rays: [Point, Point][] }, null];
  /** What the camera should take in now, or null if that is what it took in at the start. */
  framing: [object, [Point, Point] | null];
  drawScene: [
    { overlays: { contacts: boolean; bounds: boolean; sleep: boolean } },
    {
      contents: string;
      tick: number;
      firstTick: number;
      lastTick: number;
      hash: string;
      /** The tick from which the pointer has made the run differ. */
      editedSince: number | null;
      stateBytes: number;
    },
  ];
  startMatch: [{ game: string; seed: number }, { setting: Setting; keys: string }];
  setLink: [{ roundTripMs: number; loss: number }, null];
  play: [
    { micros: number; keys: Keys | null },
    { checked: { tick: number; hashes: [string, string] } | null; result: string | null },
  ];
  drawPeer: [{ peer: number; smooth: boolean }, PeerStatus];
  startGolden: [object, number];
  nextGolden: [object, GoldenReport | null];
}

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  call(): number;
}

export class Engine {
  /** What the last request drew. The next request overwrites it. */
  picture: Float32Array = new Float32Array();

  private constructor(private readonly wasm: Exports) {}

  static async load(): Promise<Engine> {
    const response = await fetch(moduleUrl).catch(() => null);
    if (!response?.ok)
      throw new Error(
        `The engine did not download (${response?.status ?? "no connection"}). Reload to try again.`,
      );
    const bytes = await response.arrayBuffer();
    const { instance } = await WebAssembly.instantiate(bytes).catch((cause) => {
      throw new Error(`The engine did not start. It needs a browser with wasm SIMD. (${cause})`);
    });
    return new Engine(instance.exports as unknown as Exports);
  }

  /** Throws the crates' own error if they refuse. */
  ask<T extends keyof Requests>(
    type: T,
    fields: Requests[T][0],
    file = new Uint8Array(),
  ): Requests[T][1] {
    const line = new TextEncoder().encode(`${JSON.stringify({ type, ...fields })}\n`);
    // Addresses are unsigned, and any call may move the memory's buffer.
    const address = this.wasm.reserve(line.length + file.length) >>> 0;
    const request = new Uint8Array(this.wasm.memory.buffer, address);
    request.set(line);
    request.set(file, line.length);

    const buffers = this.wasm.call() >>> 0;
    const memory = this.wasm.memory.buffer;
    const [text, textLength, floats, floatCount] = new Uint32Array(memory, buffers, 4);
    this.picture = new Float32Array(memory, floats, floatCount);
    const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(memory, text, textLength)));
    if ("error" in reply) throw new Error(reply.error);
    return reply.value;
  }
}
