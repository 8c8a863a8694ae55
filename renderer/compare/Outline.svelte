<!-- Draws the other photo's frame on this one, and dims what lies outside it. -->
<script lang="ts">
  import { corners, showsMore, type Placed } from './geometry.ts';
  import type { Viewport } from './viewport.svelte.ts';

  let { on, of, viewport }: { on: Placed; of: Placed; viewport: Viewport } = $props();

  const within = $derived(showsMore(on, of));
  const id = $props.id();
  const path = ({ photo, matrix }: Placed) =>
    `M${corners(photo.facts, viewport.matrix.multiply(matrix))
      .map(({ x, y }) => `${x} ${y}`)
      .join('L')}Z`;
</script>

<svg role="img" aria-label={within ? 'The outline of the other photo' : 'The frame of the other photo'}>
  {#if within}
    <clipPath {id}><path d={path(on)} /></clipPath>
    <path class="outside" d={path(on) + path(of)} clip-path="url(#{id})" />
    <path class="shadow" d={path(of)} />
    <path class="line" d={path(of)} />
  {:else}
    <path class="around" d={path(of)} />
  {/if}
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

  .around {
    stroke: var(--muted);
    stroke-dasharray: 4 5;
    opacity: 0.6;
  }

  .line {
    stroke: white;
    stroke-width: 1.5;
  }
</style>
