<!-- One photo or video in a pane. Its thumbnail shows at once, and sharper versions are laid over it as they arrive. -->
<script lang="ts">
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import { pictureUrl, thumbnailUrl } from '../lib/api.ts';
  import { scaleOf, type Placed } from './geometry.ts';
  import Player from './Player.svelte';
  import { resolutionAt } from './resolution.ts';
  import type { Viewport } from './viewport.svelte.ts';

  interface Props {
    placed: Placed;
    viewport: Viewport;
    faded?: boolean;
    /** One of many on screen. */
    small?: boolean;
  }

  let { placed, viewport, faded = false, small = false }: Props = $props();

  /** Someone who only passes a photo by doesn't wait for it to be decoded. */
  const SETTLE_MS = 80;

  const { contentId, facts, offline } = $derived(placed.photo);
  const zoom = $derived(viewport.zoom * scaleOf(placed.matrix));
  const wanted = $derived(pictureUrl(contentId, resolutionAt(facts, zoom, small)));

  const asked = $state<string[]>([]);
  const outcomes = $state<Record<string, 'loaded' | 'failed'>>({});

  $effect(() => {
    const url = wanted;
    const timer = setTimeout(() => asked.includes(url) || asked.push(url), SETTLE_MS);
    return () => clearTimeout(timer);
  });
  // The largest comes last, and so lies on top.
  const layers = $derived(asked.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })));
</script>

{#if facts.format === 'video'}
  <Player photo={placed.photo} />
{:else}
  <div
    class={['picture', { faded, pixels: zoom >= 4 && outcomes[wanted] === 'loaded' }]}
    style:width="{facts.width}px"
    style:height="{facts.height}px"
    style:transform={viewport.matrix.multiply(placed.matrix).toString()}
  >
    <img src={thumbnailUrl(contentId)} alt="" />
    {#each layers as url (url)}
      <img
        src={url}
        alt=""
        hidden={outcomes[url] !== 'loaded'}
        onload={() => (outcomes[url] = 'loaded')}
        onerror={() => (outcomes[url] = 'failed')}
      />
    {/each}
  </div>
  {#if outcomes[wanted] === 'failed'}
    <p class="chip over-photo">
      {offline ? 'Its drive is offline' : 'The file can’t be read'}: this is a small preview
    </p>
  {:else if !outcomes[wanted]}
    <p class="chip over-photo late"><LoaderCircle size={11} class="spin" /> Loading full quality</p>
  {/if}
{/if}

<style>
  .picture {
    position: absolute;
    transform-origin: 0 0;
  }

  img {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  .faded {
    filter: saturate(0.25) brightness(0.75);
  }

  .pixels {
    image-rendering: pixelated;
  }

  p {
    position: absolute;
    bottom: 10px;
    left: 10px;
  }

  .late {
    animation: wait 0.4s step-end;
  }

  @keyframes wait {
    from {
      visibility: hidden;
    }
  }
</style>
