/** An attachment that lets the keyboard's focus follow the selection, unless the user is in a field. */
export function takeFocus(element: HTMLElement): () => void {
  // A virtual list hides an item until it has measured it, and what is hidden takes no focus.
  const timer = setTimeout(() => {
    if (!document.activeElement?.matches('input, select')) element.focus({ preventScroll: true });
  }, 50);
  return () => clearTimeout(timer);
}
