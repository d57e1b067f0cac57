// The geometry of the models that `wasm/src/canvas.rs` numbers.

import {
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  SphereGeometry,
  Vector3,
} from "three";
import type { Setting } from "./engine";

/** Gives each triangle a shade, from its middle. It multiplies the colour of each instance. */
function shaded(indexed: BufferGeometry, shade = (_middle: Vector3) => 1): BufferGeometry {
  const geometry = indexed.index ? indexed.toNonIndexed() : indexed;
  const corners = geometry.getAttribute("position");
  const colours = new Float32Array(corners.count * 3);
  const corner = (index: number) => new Vector3().fromBufferAttribute(corners, index);
  for (let first = 0; first < corners.count; first += 3) {
    const middle = corner(first)
      .add(corner(first + 1))
      .add(corner(first + 2))
      .divideScalar(3);
    colours.fill(shade(middle), first * 3, first * 3 + 9);
  }
  return geometry.setAttribute("color", new Float32BufferAttribute(colours, 3));
}

function ownModel(model: Setting["models"][number]): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(model.flat(), 3));
  geometry.computeVertexNormals();
  return geometry;
}

export function geometries(setting: Setting): BufferGeometry[] {
  // A flat view sees a ball's outline, which is smoothest along its equator.
  const ball = () =>
    setting.isFlat
      ? new SphereGeometry(1, 28, 2).rotateX(Math.PI / 2)
      : new SphereGeometry(1, 16, 10);
  return [
    shaded(new BoxGeometry(2, 2, 2)),
    shaded(ball()),
    shaded(ball(), ({ x, y }) => (x * y > 0 ? 0.65 : 1)),
    shaded(new CylinderGeometry(1, 1, 2, 16)),
    ...setting.models.map((model) => shaded(ownModel(model))),
  ];
}
