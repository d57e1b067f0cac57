// Dragging a box over a canvas, as a strategy game selects its units.

export type Corner = Pick<MouseEvent, "clientX" | "clientY">;

/** While `isOn`, a drag draws a box and does not move the camera. `select` gets its corners. */
export function listenForBoxes(
  canvas: HTMLCanvasElement,
  isOn: () => boolean,
  leastPixels: number,
  select: (corners: Corner[]) => void,
): void {
  const box = Object.assign(document.createElement("div"), { className: "selection-box" });
  let start: PointerEvent | null = null;
  const isDrag = (from: MouseEvent, to: MouseEvent) =>
    Math.hypot(to.x - from.x, to.y - from.y) > leastPixels;

  const begin = (event: PointerEvent) => {
    if (!isOn() || event.button !== 0 || event.shiftKey || event.target !== canvas) return;
    start = event;
    event.stopPropagation();
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.parentElement?.addEventListener("pointerdown", begin, { capture: true });
  canvas.addEventListener("pointermove", (end) => {
    if (!start || !isDrag(start, end)) return;
    box.style.left = `${Math.min(start.x, end.x)}px`;
    box.style.top = `${Math.min(start.y, end.y)}px`;
    box.style.width = `${Math.abs(start.x - end.x)}px`;
    box.style.height = `${Math.abs(start.y - end.y)}px`;
    document.body.append(box);
  });
  canvas.addEventListener("pointerup", (end) => {
    if (!start || !isDrag(start, end)) return;
    const corner = (across: Corner, down: Corner) => ({
      clientX: across.clientX,
      clientY: down.clientY,
    });
    select([start, corner(end, start), end, corner(start, end)]);
  });
  canvas.addEventListener("lostpointercapture", () => {
    start = null;
    box.remove();
  });
}
