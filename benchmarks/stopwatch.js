// Times each slider input and each move over the map, in the page, up to the end of the frame that paints its picture.

const latencies = [];
Object.assign(window, { latencies });
const within = (target, selector) => target.closest(selector);

function afterPaint(start) {
  requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => latencies.push(performance.now() - start);
    channel.port2.postMessage(null);
  });
}

// Eigenfaces paints in the frame of the input itself.
addEventListener(
  "input",
  ({ target }) => within(target, ".ef") && afterPaint(performance.now()),
  true,
);

addEventListener(
  "pointermove",
  ({ target }) => within(target, ".ef-map-panel .ef-ground") && afterPaint(performance.now()),
  true,
);

// The baseline hears of a value on release, and paints when the new image has loaded.
let released = null;
addEventListener("pointerup", () => (released = performance.now()), true);
document.addEventListener(
  "load",
  ({ target }) => released && within(target, ".st-key-reconstruction") && afterPaint(released),
  true,
);
