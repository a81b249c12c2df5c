// Notes each frame that the mirror rebuilds: the time, the frame's number, and where its face is.

{
  const followed = [];
  let [number, answered] = [0, 0];
  const read = CanvasRenderingContext2D.prototype.getImageData;
  CanvasRenderingContext2D.prototype.getImageData = function (...area) {
    const image = read.apply(this, area);
    const bit = (i) => (image.data[4 * (4 * image.width + 8 * i + 4)] > 127 ? 2 ** i : 0);
    number = Array.from({ length: 12 }, (_, i) => bit(i)).reduce((sum, value) => sum + value);
    return image;
  };

  // The next frame is read before this one is painted.
  window.MessageChannel = class extends MessageChannel {
    constructor() {
      super();
      this.port1.addEventListener("message", ({ data }) => {
        if (data?.result) answered = number;
      });
    }
  };

  const ours = (name) => {
    const { name: host } = performance
      .getEntriesByType("resource")
      .find(({ name }) => name.endsWith("/mounting.js"));
    return import(new URL(name, host).href);
  };
  async function follow() {
    const { watch } = await ours("view.js");
    let last = null;
    const note = ({ face, photo }) => {
      if (!photo && face?.pixels instanceof Float32Array && face.pixels !== last) {
        followed.push([performance.now(), answered, face.placement]);
      }
      last = face?.pixels;
    };
    watch(note, null, new AbortController().signal);
  }
  performance.setResourceTimingBufferSize(1000);
  Object.assign(window, { followed, follow, ours });
}
