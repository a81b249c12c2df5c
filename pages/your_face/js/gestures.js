// Moves, zooms and turns a photo under a fixed guide, by mouse, touch or keys. A placement is [x,
// y, width, angle]: the face in the photo, in pixels and degrees clockwise.

const RADIANS = Math.PI / 180;
const KEYS = {
  ArrowLeft: { dx: -0.02 },
  ArrowRight: { dx: 0.02 },
  ArrowUp: { dy: -0.02 },
  ArrowDown: { dy: 0.02 },
};

/** Returns the placement after the photo has moved by (dx, dy) face widths, grown and turned. */
export function moved([x, y, width, angle], { dx = 0, dy = 0, grow = 1, turn = 0 }) {
  const [cos, sin] = [Math.cos(angle * RADIANS), Math.sin(angle * RADIANS)];
  return [
    x - width * (dx * cos - dy * sin),
    y - width * (dx * sin + dy * cos),
    width / grow,
    ((angle - turn + 540) % 360) - 180,
  ];
}

/**
 * Turns drags and pinches into moves. `guideWidth()` is the guide's width on screen, or 0 while
 * gestures are off.
 */
export function listenForGestures(element, guideWidth, onMove) {
  const fingers = new Map();
  const grip = () => {
    const [a, b = a] = fingers.values();
    const [across, down] = [b.x - a.x, b.y - a.y];
    return {
      x: (a.x + b.x) / 2,
      y: (a.y + b.y) / 2,
      span: Math.hypot(across, down) || 1,
      angle: Math.atan2(down, across) / RADIANS,
    };
  };

  element.onpointerdown = (event) => {
    if (!guideWidth()) return;
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
  };
  element.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, event);
    const after = grip();
    onMove({
      dx: (after.x - before.x) / guideWidth(),
      dy: (after.y - before.y) / guideWidth(),
      grow: after.span / before.span,
      turn: after.angle - before.angle,
    });
  };
  element.onpointerup = element.onpointercancel = (event) => fingers.delete(event.pointerId);
  element.onwheel = (event) => {
    if (!guideWidth()) return;
    event.preventDefault();
    onMove({ grow: Math.exp(-Math.sign(event.deltaY) * 0.04) });
  };
  element.onkeydown = (event) => {
    if (!guideWidth() || !(event.key in KEYS)) return;
    event.preventDefault();
    onMove(KEYS[event.key]);
  };
}
