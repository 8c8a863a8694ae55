<!-- The picture that is searched for. Dragging over it picks a part. -->
<script lang="ts">
  import type { Rectangle } from '../lib/api.ts';
  import { clamp } from '../lib/numbers.ts';
  import type { Subject } from '../lib/search.svelte.ts';

  let { subject, region, onpick }: { subject: Subject; region?: Rectangle; onpick(region: Rectangle): void } = $props();

  /** A smaller box, as a share of the picture's side, is a slip of the hand. */
  const LEAST = 0.04;

  let frame: HTMLElement;
  let start: { x: number; y: number } | undefined;
  let dragged = $state.raw<Rectangle>();
  const { width, height } = $derived(subject.size);
  const box = $derived(dragged ?? region);

  function pointOf({ clientX, clientY }: PointerEvent) {
    const shown = frame.getBoundingClientRect();
    return {
      x: Math.round(clamp((clientX - shown.left) / shown.width, 0, 1) * width),
      y: Math.round(clamp((clientY - shown.top) / shown.height, 0, 1) * height),
    };
  }

  function onpointerdown(event: PointerEvent) {
    if (event.button !== 0) return;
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
</script>

<div
  bind:this={frame}
  role="img"
  aria-label="The picture to search for"
  style:--aspect={width / height}
  {onpointerdown}
  {onpointermove}
  {onlostpointercapture}
>
  <img src={subject.previewUrl} alt="" />
  {#if box}
    <span
      style:left="{(100 * box.x) / width}%"
      style:top="{(100 * box.y) / height}%"
      style:width="{(100 * box.width) / width}%"
      style:height="{(100 * box.height) / height}%"
    ></span>
  {/if}
</div>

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
  span {
    position: absolute;
  }

  img {
    width: 100%;
    height: 100%;
  }

  span {
    border: 2px solid white;
    border-radius: 3px;
    box-shadow: 0 0 0 100vw #00000080;
  }
</style>
