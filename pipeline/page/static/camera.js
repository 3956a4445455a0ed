// The camera: its stream, and frames from it as bare pixels.

import { html } from "./dom.js";

/** The longest side of a frame in which a known grid is only followed, and of one that is read. */
const FOLLOWING_SIDE = 640;
const READING_SIDE = 1440;
const PATIENCE_MILLISECONDS = 1000;

/** Browsers offer a camera only over HTTPS, and on localhost. */
export function mayHaveCamera() {
  return Boolean(navigator.mediaDevices?.getUserMedia);
}

export class Camera {
  /** @type {MediaStream | undefined} */
  #stream;
  #context = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d", { willReadFrequently: true }));
  #isStopped = false;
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

  /** Show the back camera's picture. It rejects if there is no camera, or no permission. */
  async start() {
    const video = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };
    this.#stream = await navigator.mediaDevices.getUserMedia({ video });
    // The view may have been closed while the browser was asking.
    if (this.#isStopped) return this.stop();
    this.video.srcObject = this.#stream;
    this.#watchForFrame();
    await this.video.play();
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

  /** A frame that comes while the last is being worked on can then be grabbed at once. */
  #watchForFrame() {
    this.#newFrame = new Promise((resolve) => this.video.requestVideoFrameCallback(() => resolve()));
  }
}
