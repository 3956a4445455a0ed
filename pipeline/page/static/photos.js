// Shows the stored photos on canvases. An <img> would do, but the browser then keeps every photo that it has shown.

/**
 * The photo that each canvas was last asked to show.
 *
 * @type {WeakMap<HTMLCanvasElement, string | undefined>}
 */
const wanted = new WeakMap();

/**
 * Give a canvas a photo's pixels and shape. It rejects if the photo cannot be decoded.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {string} address A data URL.
 * @param {number} [maxWidth]
 */
export async function showPhoto(canvas, address, maxWidth = Infinity) {
  wanted.set(canvas, address);
  const photo = await createImageBitmap(new Blob([decodeBase64(address.slice(address.indexOf(",") + 1))]));
  if (wanted.get(canvas) === address) {
    const scale = Math.min(maxWidth / photo.width, 1);
    const [width, height] = [Math.round(photo.width * scale), Math.round(photo.height * scale)];
    const context = /** @type {CanvasRenderingContext2D} */ (Object.assign(canvas, { width, height }).getContext("2d"));
    context.imageSmoothingQuality = "high";
    context.drawImage(photo, 0, 0, width, height);
  }
  photo.close();
}

/** @param {HTMLCanvasElement} canvas */
export function clearPhoto(canvas) {
  wanted.delete(canvas);
  canvas.width = canvas.height = 0;
}

/** @param {string} text */
function decodeBase64(text) {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
}
