/** An attachment that lets the keyboard's focus follow the selection, unless the user is in a field. */
export function takeFocus(element: HTMLElement): () => void {
  let frame = requestAnimationFrame(function whenShown() {
    // A virtual list hides an item until it has measured it, and what is hidden takes no focus.
    if (!element.checkVisibility({ visibilityProperty: true })) frame = requestAnimationFrame(whenShown);
    else if (!document.activeElement?.matches('input:not([type=checkbox]), select, [data-keeps-focus]'))
      element.focus({ preventScroll: true });
  });
  return () => cancelAnimationFrame(frame);
}

/** Hands the keyboard back to the selected photo, or to the window where that is scrolled away. */
export function focusSelected(): void {
  (document.activeElement as HTMLElement | null)?.blur();
  document.querySelector<HTMLElement>('main [data-photo][aria-current=true]')?.focus({ preventScroll: true });
}
