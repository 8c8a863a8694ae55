<!-- While zoomed in: the whole photo in small, with the part on screen marked. -->
<script lang="ts">
  import Thumbnail from '../components/Thumbnail.svelte';
  import type { Photo } from '../lib/api.ts';
  import { boundsOf, corners } from './geometry.ts';
  import type { Viewport } from './viewport.svelte.ts';

  let { photo, viewport }: { photo: Photo; viewport: Viewport } = $props();

  const scale = $derived(112 / Math.max(photo.facts.width, photo.facts.height));
  const seen = $derived(boundsOf(corners(viewport, new DOMMatrix().scale(scale).multiply(viewport.matrix.inverse()))));
</script>

{#if viewport.zoomed}
  <div style:width="{photo.facts.width * scale}px" style:height="{photo.facts.height * scale}px">
    <Thumbnail contentId={photo.contentId} />
    <span style:translate="{seen.x}px {seen.y}px" style:width="{seen.width}px" style:height="{seen.height}px"></span>
  </div>
{/if}

<style>
  div {
    position: absolute;
    right: 12px;
    bottom: 12px;
    overflow: hidden;
    border-radius: 4px;
    box-shadow:
      0 0 0 1px #fffa,
      0 2px 10px #0009;
  }

  span {
    position: absolute;
    top: 0;
    left: 0;
    border: 1.5px solid white;
    box-shadow: 0 0 0 200px #0007;
  }
</style>
