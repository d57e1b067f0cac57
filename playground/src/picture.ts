// Turns the records of `wasm/src/canvas.rs` into instanced meshes and lines.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Group,
  InstancedMesh,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Quaternion,
  Vector3,
} from "three";
import type { Setting } from "./engine";
import { geometries } from "./models";

/** Where each field is in a record. */
const [MODEL, GLASS, COLOUR, POSITION, ROTATION, SCALE, RECORD] = [0, 1, 2, 3, 6, 10, 13];
const LINE = -1;

const colour = new Color();
const matrix = new Matrix4();
const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];

export class Picture extends Group {
  private readonly models: BufferGeometry[];
  private readonly solid: Material;
  private readonly glass: Material;
  /** By twice the model's number, plus 1 for glass. */
  private readonly batches = new Map<number, InstancedMesh>();
  private readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }),
  );

  constructor(setting: Setting) {
    super();
    const Surface = setting.isFlat ? MeshBasicMaterial : MeshLambertMaterial;
    this.models = geometries(setting);
    this.solid = new Surface({ vertexColors: true, side: DoubleSide });
    this.glass = new Surface({ transparent: true, opacity: 0.4, depthWrite: false });
    this.lines.frustumCulled = false;
    this.add(this.lines);
  }

  update(records: Float32Array): void {
    const starts = new Map<number, number[]>();
    for (let start = 0; start < records.length; start += RECORD) {
      const model = records[start + MODEL] ?? LINE;
      const key = model === LINE ? LINE : 2 * model + (records[start + GLASS] ?? 0);
      if (!starts.get(key)?.push(start)) starts.set(key, [start]);
    }
    this.drawLines(records, starts.get(LINE) ?? []);
    starts.delete(LINE);

    for (const [key, batch] of this.batches) batch.visible = starts.has(key);
    for (const [key, members] of starts) {
      const batch = this.batch(key, members.length);
      members.forEach((start, index) => {
        position.fromArray(records, start + POSITION);
        rotation.fromArray(records, start + ROTATION);
        scale.fromArray(records, start + SCALE);
        batch.setMatrixAt(index, matrix.compose(position, rotation, scale));
        batch.setColorAt(index, colour.setHex(records[start + COLOUR] ?? 0));
      });
      batch.count = members.length;
      batch.instanceMatrix.needsUpdate = true;
      if (batch.instanceColor) batch.instanceColor.needsUpdate = true;
    }
  }

  /** Frees what the graphics card holds. */
  release(): void {
    const { geometry, material } = this.lines;
    const parts = [...this.batches.values(), ...this.models, this.solid, this.glass];
    for (const part of [...parts, geometry, material]) part.dispose();
    this.removeFromParent();
  }

  /** The batch of this key, with room for `count` instances. */
  private batch(key: number, count: number): InstancedMesh {
    const old = this.batches.get(key);
    if (old && old.instanceMatrix.count >= count) return old;
    old?.removeFromParent().dispose();
    const isGlass = key % 2 === 1;
    const batch = new InstancedMesh(
      this.models[key >> 1],
      isGlass ? this.glass : this.solid,
      2 * count,
    );
    batch.frustumCulled = false;
    batch.castShadow = batch.receiveShadow = !isGlass;
    this.batches.set(key, batch);
    this.add(batch);
    return batch;
  }

  private drawLines(records: Float32Array, starts: number[]): void {
    const [ends, colours] = [
      new Float32Array(starts.length * 6),
      new Float32Array(starts.length * 6),
    ];
    starts.forEach((start, index) => {
      colour.setHex(records[start + COLOUR] ?? 0);
      for (const [end, field] of [POSITION, SCALE].entries()) {
        position.fromArray(records, start + field).toArray(ends, 6 * index + 3 * end);
        colour.toArray(colours, 6 * index + 3 * end);
      }
    });
    this.lines.geometry.dispose();
    this.lines.geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(ends, 3))
      .setAttribute("color", new BufferAttribute(colours, 3));
  }
}
