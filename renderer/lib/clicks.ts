/**
 * Makes a double click act once, in the whole window. The first click may bring another button or photo under the
 * pointer, which the second would then act on. A control that steps, such as Next, asks for every click with
 * `data-repeats`.
 */
export function ignoreSecondClicks(): void {
  let pressedFirst: EventTarget[] = [];
  const wasPressed = (target: EventTarget | null): boolean => target !== null && pressedFirst.includes(target);
  const listen = (type: 'mousedown' | 'click' | 'dblclick', listener: (event: MouseEvent) => void): void =>
    window.addEventListener(type, listener, { capture: true });

  listen('mousedown', (event) => {
    if (event.detail === 1) pressedFirst = event.composedPath();
  });
  listen('click', (event) => {
    if (event.detail > 1 && !wasPressed((event.target as Element).closest('[data-repeats]'))) ignore(event);
  });
  listen('dblclick', (event) => {
    if (!wasPressed(event.target)) ignore(event);
  });
}

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}
