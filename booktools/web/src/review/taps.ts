const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;

/** Swallow the rest of a double tap, which would land on whatever has taken the button's place. */
export function ignoreSecondTap(first: MouseEvent): void {
  if (!first.detail) return; // It came from the keyboard.
  const swallow = (next: MouseEvent) => {
    const distance = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY);
    if (next.timeStamp - first.timeStamp > DOUBLE_TAP_MS || distance > FINGER_PX) return;
    next.preventDefault();
    next.stopPropagation();
    ignoreSecondTap(next);
  };
  addEventListener("click", swallow, { capture: true, once: true });
}
