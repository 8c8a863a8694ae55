<!-- Paints the places that differ over a photo, and rings them so that the smallest can be found. -->
<script lang="ts">
  import type { HeatMap } from './difference-map.ts';
  import { boundsOf, corners } from './geometry.ts';
  import type { Viewport } from './viewport.svelte.ts';

  let { map, viewport, painted }: { map: HeatMap; viewport: Viewport; painted: boolean } = $props();

  const PADDING = 6;

  function paint(canvas: HTMLCanvasElement) {
    [canvas.width, canvas.height] = [map.heat.width, map.heat.height];
    canvas.getContext('2d')?.putImageData(map.heat, 0, 0);
  }
</script>

<canvas
  style:transform={viewport.matrix.multiply(map.matrix).toString()}
  style:opacity={painted ? 0.8 : 0}
  {@attach paint}
></canvas>
{#each map.spots as spot (spot)}
  {const { x, y, width, height } = $derived(boundsOf(corners(spot, viewport.matrix)))}
  <span
    style:translate="{x - PADDING}px {y - PADDING}px"
    style:width="{width + 2 * PADDING}px"
    style:height="{height + 2 * PADDING}px"
  ></span>
{/each}

<style>
  canvas,
  span {
    position: absolute;
    transform-origin: 0 0;
    transition: opacity 0.2s;
  }

  canvas {
    image-rendering: pixelated;
  }

  span {
    border: 2px solid #ff2d8c;
    border-radius: 8px;
    box-shadow: 0 0 0 1px #fffc;
  }
</style>
