/** Buttons that are meant to be pressed again and again, or lie in something that has only such. */
const REPEATS = "[data-repeats], [aria-pressed], [aria-expanded]";

/**
 * Makes a double click, or an Enter that is held down, press a button once. The second press would repeat the
 * command, or hit the button that has taken the first one's place.
 */
export function ignoreSecondPresses(): void {
  function ignore(event: Event): void {
    const button = (event.target as Element).closest("button");
    if (!button || button.closest(REPEATS)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", (event) => event.detail > 1 && ignore(event), true);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), true);
}
