// The camera: its stream, and frames from it as bare pixels.

import { html } from "./dom.js";

/** The longest side of a frame in which a known grid is only followed, and of one that is read. */
const FOLLOWING_SIDE = 640;
const READING_SIDE = 1440;
const PATIENCE_MILLISECONDS = 1000;
const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 } };
/** A puzzle fills the picture from about 15 cm. Browsers pass over what they or the lens cannot do. */
const CLOSE_FOCUS = { focusMode: "continuous", focusDistance: { ideal: 0.15 } };
const LENS_KEY = "sudokulens lens";

/** Browsers offer a camera only over HTTPS, and on localhost. */
export function mayHaveCamera() {
  return Boolean(navigator.mediaDevices?.getUserMedia);
}

export class Camera {
  /** @type {MediaStream | undefined} */
  #stream;
  #context = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d", { willReadFrequently: true }));
  #isStopped = false;
  /** @type {string[]} The ids of the cameras that are worth offering. */
  #lenses = [];
  isTorchOn = false;
  /**
   * This is pending until the camera has a frame that has not been grabbed.
   * @type {Promise<void>}
   */
  #newFrame = Promise.resolve();

  /** @param {HTMLVideoElement} video */
  constructor(video) {
    this.video = video;
  }

  /** Whether the stream has ended, as it does when another app takes the camera. */
  get hasEnded() {
    return !this.#stream?.active;
  }

  get hasOtherLenses() {
    return this.#lenses.length > 1;
  }

  get hasTorch() {
    return Boolean(Reflect.get(this.#track?.getCapabilities?.() ?? {}, "torch"));
  }

  get #track() {
    return this.#stream?.getVideoTracks()[0];
  }

  /** Show the picture of the lens that was chosen last time, or of a back camera. It rejects if none can be had. */
  async start() {
    const chosen = recallLens();
    await (chosen ? this.#open(chosen).catch(() => this.#open()) : this.#open());
    // A browser names its cameras only once one has been allowed.
    this.#lenses = await listLenses();
  }

  /** Change to the next lens that can be opened. */
  async switchLens() {
    const after = this.#lenses.indexOf(this.#track?.getSettings().deviceId ?? "") + 1;
    // A phone has only one camera open at a time.
    this.#track?.stop();
    for (const lens of [...this.#lenses.slice(after), ...this.#lenses.slice(0, after)]) {
      try {
        await this.#open(lens);
        return rememberLens(lens);
      } catch (error) {
        console.warn(error);
      }
    }
  }

  async toggleTorch() {
    const torch = !this.isTorchOn;
    try {
      await this.#track?.applyConstraints({ advanced: [/** @type {MediaTrackConstraintSet} */ ({ torch })] });
      this.isTorchOn = torch;
    } catch (error) {
      console.warn(error);
    }
  }

  stop() {
    this.#isStopped = true;
    this.#stream?.getTracks().forEach((track) => track.stop());
    if (this.video.srcObject === this.#stream) this.video.srcObject = null;
  }

  /**
   * Return the RGBA pixels of a new frame, or null if none comes, as in a hidden tab.
   * @param {boolean} isForReading
   */
  async grab(isForReading) {
    const { video } = this;
    // A phone pauses the picture while another app is in front.
    if (video.paused) video.play().catch(() => {});
    const hasFrame = await new Promise((resolve) => {
      this.#newFrame.then(() => resolve(true));
      setTimeout(resolve, PATIENCE_MILLISECONDS, false);
    });
    if (!hasFrame || !video.videoWidth) return null;
    this.#watchForFrame();
    const longest = Math.max(video.videoWidth, video.videoHeight);
    const scale = Math.min((isForReading ? READING_SIDE : FOLLOWING_SIDE) / longest, 1);
    const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
    const context = this.#context;
    const { canvas } = context;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.imageSmoothingQuality = "medium";
    context.drawImage(video, 0, 0, width, height);
    return { width, pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
  }

  /** @param {string} [lens] */
  async #open(lens) {
    const which = lens ? { deviceId: { exact: lens } } : { facingMode: "environment" };
    this.#stream = await navigator.mediaDevices.getUserMedia({ video: { ...which, ...SIZE, ...CLOSE_FOCUS } });
    this.isTorchOn = false;
    // The view may have been closed while the browser was asking.
    if (this.#isStopped) return this.stop();
    this.video.srcObject = this.#stream;
    this.#watchForFrame();
    await this.video.play();
  }

  /** A frame that comes while the last is being worked on can then be grabbed at once. */
  #watchForFrame() {
    this.#newFrame = new Promise((resolve) => this.video.requestVideoFrameCallback(() => resolve()));
  }
}

/** Return the ids of the back cameras, or of all where none is known to face backwards, as on a computer. */
async function listLenses() {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const facesBackwards = (/** @type {MediaDeviceInfo} */ camera) =>
    /** @type {InputDeviceInfo} */ (camera).getCapabilities?.().facingMode?.includes("environment");
  return (cameras.some(facesBackwards) ? cameras.filter(facesBackwards) : cameras).map(({ deviceId }) => deviceId);
}

function recallLens() {
  try {
    return localStorage.getItem(LENS_KEY);
  } catch {
    return null; // The user has blocked storage.
  }
}

/** @param {string} lens */
function rememberLens(lens) {
  try {
    localStorage.setItem(LENS_KEY, lens);
  } catch {
    // The choice then holds until the view is closed.
  }
}
