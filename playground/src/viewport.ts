// A canvas with its camera and lights.

import {
  Box3,
  Color,
  DirectionalLight,
  HemisphereLight,
  MOUSE,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  type Ray,
  Raycaster,
  Scene,
  TOUCH,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Point, Setting } from "./engine";
import { Picture } from "./picture";

const FIELD_OF_VIEW_DEGREES = 35;
/** The share of the canvas that the setting's bounds fill. */
const FILL = 0.86;
/** From the middle of a 3D scene toward its camera. */
const OUTLOOK = new Vector3(0.22, 0.62, 1).normalize();

export class Viewport {
  private readonly scene = new Scene();
  private readonly sun = new DirectionalLight(0xfff4e4, 2.1);
  private renderer?: WebGLRenderer;
  private camera: OrthographicCamera | PerspectiveCamera = new PerspectiveCamera();
  private controls?: OrbitControls;
  private picture?: Picture;
  private isStale = true;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.scene.background = new Color(0x11151d);
    this.scene.add(new HemisphereLight(0xdfe8ff, 0x39404f, 1.5), this.sun, this.sun.target);
    this.sun.shadow.mapSize.setScalar(2048);
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  /** Starts over, with the camera on the setting's bounds. The canvas must be shown. */
  reset(setting: Setting): void {
    if (!this.picture) this.renderer = this.createRenderer();
    this.picture?.release();
    this.picture = new Picture(setting);
    this.scene.add(this.picture);
    this.fit(setting.bounds, setting.isFlat);
  }

  /** Points the camera at a box, from the usual side. */
  fit([low, high]: [Point, Point], isFlat: boolean): void {
    const bounds = new Box3(new Vector3(...low), new Vector3(...high));
    const [centre, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())];
    this.camera = isFlat ? this.flatCamera(size) : this.solidCamera(size);
    this.camera.position.add(centre);
    this.placeSun(centre, size.length() / 2 + 1);
    this.sun.castShadow = !isFlat;

    this.controls?.dispose();
    this.controls = new OrbitControls(this.camera, this.canvas);
    this.controls.target.copy(centre);
    if (isFlat) {
      this.controls.enableRotate = false;
      this.controls.mouseButtons.LEFT = MOUSE.PAN;
      this.controls.touches.ONE = TOUCH.PAN;
    }
    this.controls.addEventListener("change", () => {
      this.isStale = true;
    });
    this.controls.update();
    this.resize();
  }

  setPicture(records: Float32Array): void {
    this.picture?.update(records);
    this.isStale = true;
  }

  /** Draws, if the picture or the camera has changed. */
  render(): void {
    if (this.isStale) this.renderer?.render(this.scene, this.camera);
    this.isStale = false;
  }

  /** The ray from the camera through the pointer. */
  ray(event: Pick<MouseEvent, "clientX" | "clientY">): Ray {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const [x, y] = [(event.clientX - left) / width, (event.clientY - top) / height];
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.camera);
    return caster.ray;
  }

  /** The point under the pointer that is as far from the camera as `depth` is. */
  under(event: MouseEvent, depth: Point): Point {
    const facing = this.camera.getWorldDirection(new Vector3());
    const plane = new Plane().setFromNormalAndCoplanarPoint(facing, new Vector3(...depth));
    return this.ray(event).intersectPlane(plane, new Vector3())?.toArray() ?? depth;
  }

  /** Without WebGL it says so in place of the picture, and the simulation still runs. */
  private createRenderer(): WebGLRenderer | undefined {
    const context = this.canvas.getContext("webgl2", { antialias: true, alpha: false });
    if (!context) {
      const textContent =
        "Nothing can be drawn without WebGL 2. Turn on graphics acceleration in the browser's settings, or try another browser. The simulation and Verify still work.";
      this.canvas.after(Object.assign(document.createElement("p"), { textContent }));
      return undefined;
    }
    const renderer = new WebGLRenderer({ canvas: this.canvas, context });
    renderer.shadowMap.enabled = true;
    return renderer;
  }

  private get aspect(): number {
    return Math.max(this.canvas.clientWidth, 1) / Math.max(this.canvas.clientHeight, 1);
  }

  private flatCamera(size: Vector3): OrthographicCamera {
    const half = Math.max(size.y, size.x / this.aspect, 1) / 2 / FILL;
    const camera = new OrthographicCamera(-half, half, half, -half, 1, 2000);
    camera.position.z = 1000;
    return camera;
  }

  /** Backs away until each corner of the bounds is in sight. */
  private solidCamera(size: Vector3): PerspectiveCamera {
    const slope = Math.tan((FIELD_OF_VIEW_DEGREES * Math.PI) / 360) * FILL;
    const right = new Vector3(0, 1, 0).cross(OUTLOOK).normalize();
    const up = OUTLOOK.clone().cross(right);
    let distance = 2;
    for (let bits = 0; bits < 8; bits++) {
      const corner = new Vector3(bits & 1, (bits >> 1) & 1, bits >> 2)
        .subScalar(0.5)
        .multiply(size);
      const reach = Math.max(Math.abs(corner.dot(right)) / this.aspect, Math.abs(corner.dot(up)));
      distance = Math.max(distance, reach / slope + corner.dot(OUTLOOK));
    }
    const camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, distance / 100, distance * 50);
    camera.position.copy(OUTLOOK).multiplyScalar(distance);
    return camera;
  }

  private placeSun(centre: Vector3, radius: number): void {
    const reach = 1.5 * radius;
    this.sun.target.position.copy(centre);
    this.sun.position.set(-0.9, 2, 1.1).multiplyScalar(radius).add(centre);
    const frustum = { left: -reach, right: reach, top: reach, bottom: -reach, far: 6 * radius };
    Object.assign(this.sun.shadow.camera, frustum).updateProjectionMatrix();
    this.sun.shadow.normalBias = radius / 300;
  }

  private resize(): void {
    if (this.canvas.clientWidth === 0) return;
    this.renderer?.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer?.setSize(this.canvas.clientWidth, this.canvas.clientHeight, false);
    if (this.camera instanceof PerspectiveCamera) {
      this.camera.aspect = this.aspect;
    } else {
      this.camera.right = this.camera.top * this.aspect;
      this.camera.left = -this.camera.right;
    }
    this.camera.updateProjectionMatrix();
    this.isStale = true;
  }
}
