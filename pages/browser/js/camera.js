// Keeps the camera on only while it is wanted and its page is in view.

const REFUSED =
  "The browser was not allowed to use the camera. Allow it in the site’s settings, by the address " +
  "bar, and try again.";
const MISSING = "No camera was found. Connect one and try again, or use Upload.";
const BUSY = "The camera does not answer. Close any other app or tab that uses it, and try again.";
const INSECURE =
  "Browsers allow the camera only on localhost or over HTTPS. Use Upload instead, or on a " +
  "phone, Take a photo.";
const HIDDEN = "The camera was switched off while this page was out of view.";
const REMEDIES = {
  NotAllowedError: REFUSED,
  SecurityError: REFUSED,
  NotFoundError: MISSING,
  OverconstrainedError: MISSING,
};
const SIZE = { width: { ideal: 640 }, height: { ideal: 480 }, frameRate: { ideal: 30 } };

export class Camera {
  facing = "user";
  hasAnother = false;
  #video;
  #onChange;
  #turn = 0; // so that a camera that arrives after `stop` is let go at once

  /** Makes a camera. `onChange(problem)` gets null when it starts, and the reason when it stops. */
  constructor(video, signal, onChange) {
    [this.#video, this.#onChange] = [video, onChange];
    signal.addEventListener("abort", () => this.stop());
    document.addEventListener("visibilitychange", () => document.hidden && this.stop(HIDDEN), {
      signal,
    });
  }

  get isOn() {
    return Boolean(this.#video.srcObject);
  }

  /** Tells whether the picture is shown mirrored. Most webcams do not say which way they face. */
  get isMirrored() {
    return this.#video.srcObject?.getTracks()[0].getSettings().facingMode !== "environment";
  }

  async start(facing = this.facing) {
    if (!navigator.mediaDevices) return this.stop(INSECURE);
    if (document.hidden) return this.stop(HIDDEN);
    this.stop();
    const turn = this.#turn;
    this.facing = facing;
    try {
      const stream = await navigator.mediaDevices.getUserMedia({
        video: { ...SIZE, facingMode: facing },
      });
      if (turn !== this.#turn) return release(stream);
      this.#video.srcObject = stream;
      stream.getTracks()[0].onended = () => this.stop(BUSY);
      await this.#video.play();
      const devices = await navigator.mediaDevices.enumerateDevices();
      this.hasAnother = devices.filter(({ kind }) => kind === "videoinput").length > 1;
      if (turn === this.#turn) this.#onChange(null);
    } catch (error) {
      if (turn === this.#turn) this.stop(REMEDIES[error.name] ?? BUSY);
    }
  }

  stop(reason = "") {
    this.#turn++;
    release(this.#video.srcObject);
    this.#video.srcObject = null;
    if (reason) this.#onChange(reason);
  }

  /** Calls `act` on the latest frame, and again only when that has ended: frames never queue. */
  async eachFrame(act) {
    const [video, turn] = [this.#video, this.#turn];
    const wait = video.requestVideoFrameCallback?.bind(video) ?? requestAnimationFrame;
    for (let next = null; turn === this.#turn; await next) {
      next = new Promise((arrived) => wait(arrived));
      await act();
    }
  }
}

function release(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}
