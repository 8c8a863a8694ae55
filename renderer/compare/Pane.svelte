<!-- A window onto a viewport: drag to pan, scroll or pinch to zoom, double-click for actual size. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Viewport } from './viewport.svelte.ts';

  let { viewport, label, children }: { viewport: Viewport; label: string; children: Snippet } = $props();

  let pane: HTMLElement;
  let hovered = $state(false);
  let dragging = $state(false);

  function inPane({ clientX, clientY }: MouseEvent) {
    const { left, top } = pane.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function onpointerdown(event: PointerEvent) {
    dragging = event.button === 0 && !(event.target as Element).closest('input, button, video');
    if (dragging) pane.setPointerCapture(event.pointerId);
  }

  function onpointermove(event: PointerEvent) {
    const [last, now] = [viewport.pointer, inPane(event)];
    if (dragging && last) viewport.panBy(now.x - last.x, now.y - last.y);
    viewport.pointer = now;
    hovered = true;
  }

  function onwheel(event: WheelEvent) {
    event.preventDefault();
    // A pinch arrives as a wheel with Ctrl, in much smaller steps.
    viewport.zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), inPane(event));
  }
</script>

<div
  bind:this={pane}
  bind:clientWidth={viewport.width}
  bind:clientHeight={viewport.height}
  class="pane grow"
  role="group"
  aria-label={label}
  style:cursor={viewport.zoomed ? (dragging ? 'grabbing' : 'grab') : 'crosshair'}
  {onpointerdown}
  {onpointermove}
  {onwheel}
  onlostpointercapture={() => (dragging = false)}
  onpointerleave={() => ([hovered, viewport.pointer] = [false, undefined])}
  ondblclick={(event) => viewport.toggle(inPane(event))}
>
  {#if viewport.width}{@render children()}{/if}
  {#if viewport.pointer && !hovered}
    <span class="twin-pointer" style:translate="{viewport.pointer.x}px {viewport.pointer.y}px"></span>
  {/if}
</div>

<style>
  .pane {
    position: relative;
    overflow: clip;
    background: var(--well);
    touch-action: none;
  }

  .twin-pointer {
    position: absolute;
    top: -9px;
    left: -9px;
    width: 18px;
    height: 18px;
    border: 2px solid white;
    border-radius: 50%;
    box-shadow:
      0 0 0 1px #0009,
      inset 0 0 0 1px #0009;
  }
</style>
