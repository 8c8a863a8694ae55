<!-- The picture that is searched for. Dragging over it picks a part, and so do the keys. -->
<script lang="ts">
  import type { Rectangle } from '../lib/api.ts';
  import { keyCaps, useCommands } from '../lib/commands.ts';
  import { focusSelected } from '../lib/focus.ts';
  import { clamp } from '../lib/numbers.ts';
  import type { Subject } from '../lib/search.svelte.ts';
  import { middleOf, nudged } from './region.ts';

  let { subject, region, onpick }: { subject: Subject; region?: Rectangle; onpick(region: Rectangle): void } = $props();

  /** A smaller box, as a share of the picture's side, is a slip of the hand. */
  const LEAST = 0.04;
  const ARROWS: Record<string, number[]> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };

  let frame: HTMLElement;
  let start: { x: number; y: number } | undefined;
  let dragged = $state.raw<Rectangle>();
  /** The box while the keys move it. */
  let keyed = $state.raw<Rectangle>();
  const { width, height } = $derived(subject.size);
  const box = $derived(dragged ?? keyed ?? region);

  function pointOf({ clientX, clientY }: PointerEvent) {
    const shown = frame.getBoundingClientRect();
    return {
      x: Math.round(clamp((clientX - shown.left) / shown.width, 0, 1) * width),
      y: Math.round(clamp((clientY - shown.top) / shown.height, 0, 1) * height),
    };
  }

  function onpointerdown(event: PointerEvent) {
    if (event.button !== 0) return;
    keyed = undefined;
    start = pointOf(event);
    frame.setPointerCapture(event.pointerId);
  }

  function onpointermove(event: PointerEvent) {
    if (!start) return;
    const { x, y } = pointOf(event);
    const corner = { x: Math.min(x, start.x), y: Math.min(y, start.y) };
    dragged = { ...corner, width: Math.abs(x - start.x), height: Math.abs(y - start.y) };
  }

  function onlostpointercapture() {
    if (dragged && dragged.width > width * LEAST && dragged.height > height * LEAST) onpick(dragged);
    start = dragged = undefined;
  }

  function onkeydown(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    if (!keyed || !(key in ARROWS || key === 'Enter' || key === 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === 'Enter') onpick(keyed);
    if (key in ARROWS) keyed = nudged(keyed, subject.size, ARROWS[key], shiftKey);
    else focusSelected();
  }

  useCommands({ region: () => (keyed ??= region ?? middleOf(subject.size)) });
</script>

<div
  bind:this={frame}
  role="presentation"
  style:--aspect={width / height}
  {onpointerdown}
  {onpointermove}
  {onlostpointercapture}
>
  <img src={subject.previewUrl} alt="What is searched for" />
  {#if box}
    <span
      style:left="{(100 * box.x) / width}%"
      style:top="{(100 * box.y) / height}%"
      style:width="{(100 * box.width) / width}%"
      style:height="{(100 * box.height) / height}%"
    ></span>
  {/if}
  {#if keyed}
    <button
      data-keeps-focus
      aria-label="The part to search for"
      {onkeydown}
      onblur={() => queueMicrotask(() => (keyed = undefined))}
      {@attach (button) => button.focus()}
    ></button>
  {/if}
</div>
<p class="muted" aria-live="polite">
  {#if keyed}
    The arrows move the box, and with <kbd>Shift</kbd> resize it. <kbd>Enter</kbd> searches.
  {:else}
    To search for a part alone, drag a box over it, or press <kbd>{keyCaps('region')}</kbd>.
  {/if}
</p>

<style>
  div {
    position: relative;
    flex: none;
    align-self: center;
    width: min(100%, 56vh * var(--aspect));
    aspect-ratio: var(--aspect);
    overflow: hidden;
    border-radius: 6px;
    background: var(--well);
    cursor: crosshair;
    touch-action: none;
  }

  img,
  button,
  span {
    position: absolute;
  }

  img {
    width: 100%;
    height: 100%;
  }

  button {
    inset: 0;
    outline-offset: -2px;
  }

  p {
    line-height: 1.7;
  }

  span {
    border: 2px solid white;
    border-radius: 3px;
    box-shadow: 0 0 0 100vw #00000080;
  }
</style>
