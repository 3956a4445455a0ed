// Makes a double tap one press. Its second half would otherwise land on whatever the first had put in that place.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 20;

export function ignoreSecondTaps() {
  let last = { time: -Infinity, x: 0, y: 0 };
  let isTouch = false;
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"), { capture: true });
  addEventListener(
    "click",
    (event) => {
      // A press by keyboard, or one that a script or a label passes on, has no count.
      if (!event.detail || !(event.target instanceof Element) || event.target.closest("input, label, textarea")) return;
      const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PIXELS;
      // The system counts a mouse's clicks. Not every phone counts taps.
      const isSecond = isTouch ? isNear && event.timeStamp - last.time < DOUBLE_TAP_MS : event.detail % 2 === 0;
      if (isSecond && !event.target.closest("[data-repeats]")) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        last = { time: event.timeStamp, x: event.clientX, y: event.clientY };
      }
    },
    { capture: true },
  );
}
