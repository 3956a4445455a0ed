// Gets memory back sooner than the browser's garbage collector would by itself.

const DECOY_BYTES = 2 ** 26;

/**
 * Free an array's memory now, by handing it to a channel that nobody reads. `ArrayBuffer.transfer` would not do, since
 * Chromium keeps its own hold on an array that it has made.
 * @param {ArrayBufferView} array
 */
export function discard({ buffer }) {
  const { port1, port2 } = new MessageChannel();
  port2.close(); // This comes first, or Firefox keeps the message for good.
  port1.postMessage(null, [buffer]);
  port1.close();
}

/** Have the browser collect this thread's garbage. It would otherwise let that of many photos pile up first. */
export function promptCollection() {
  try {
    // Chromium, which alone has this property, counts a large array as memory in use, yet never touches its pages.
    if ("userAgentData" in navigator) new ArrayBuffer(DECOY_BYTES);
    // WebKit would fill such an array. But it has few slots for WebAssembly memories, and collects when half are taken.
    else new WebAssembly.Memory({ initial: 1, maximum: 1 });
  } catch {
    // A browser collects before it refuses memory, so the purpose has been served.
  }
}
