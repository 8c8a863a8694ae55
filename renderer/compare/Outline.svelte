<!-- Draws the other photo's frame on this one, and dims what lies outside it. -->
<script lang="ts">
  import { corners, type Placed } from './geometry.ts';
  import type { Viewport } from './viewport.svelte.ts';

  let { on, of, viewport }: { on: Placed; of: Placed; viewport: Viewport } = $props();

  const id = $props.id();
  const path = ({ photo, matrix }: Placed) =>
    `M${corners(photo.facts, viewport.matrix.multiply(matrix))
      .map(({ x, y }) => `${x} ${y}`)
      .join('L')}Z`;
</script>

<svg role="img" aria-label="The outline of the other photo">
  <clipPath {id}><path d={path(on)} /></clipPath>
  <path class="outside" d={path(on) + path(of)} clip-path="url(#{id})" />
  <path class="shadow" d={path(of)} />
  <path class="line" d={path(of)} />
</svg>

<style>
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    fill: none;
  }

  .outside {
    fill: #00000059;
    fill-rule: evenodd;
  }

  .shadow {
    stroke: #00000073;
    stroke-width: 3.5;
  }

  .line {
    stroke: white;
    stroke-width: 1.5;
  }
</style>
