<!-- The two photos, in one of the ways to compare them. -->
<script lang="ts" module>
  export type Mode = 'sideBySide' | 'flip' | 'wipe' | 'difference';
</script>

<script lang="ts">
  import { nameOf } from '../lib/format.ts';
  import type { HeatMap } from './difference-map.ts';
  import { showsMore, type Placed } from './geometry.ts';
  import Heat from './Heat.svelte';
  import Navigator from './Navigator.svelte';
  import Outline from './Outline.svelte';
  import Pane from './Pane.svelte';
  import Picture from './Picture.svelte';
  import type { Viewport } from './viewport.svelte.ts';
  import Wipe from './Wipe.svelte';

  interface Props {
    first: Placed;
    /** Absent until it is known how it lies. */
    second?: Placed;
    aligned: boolean;
    mode: Mode;
    /** In flip mode, whether the second is on top. */
    flipped: boolean;
    map?: HeatMap;
    viewport: Viewport;
  }

  let { first, second, aligned, mode, flipped, map, viewport }: Props = $props();

  // Zoomed in on a spot, the user wants to see what differs there, in its own colours.
  const faded = $derived(map !== undefined && !(viewport.zoomed && map.spots.length));
</script>

{#snippet photo(own: Placed | undefined, other: Placed | undefined, side: 'left' | 'right' = 'left')}
  {#if own}
    {#key own.photo.contentId}<Picture placed={own} {viewport} {faded} />{/key}
    {#if other && aligned && (showsMore(own, other) || showsMore(other, own))}
      <Outline on={own} of={other} {viewport} />
    {/if}
    {#if map}<Heat {map} {viewport} painted={faded && own === second} />{/if}
    {#if mode === 'flip' || mode === 'wipe'}
      <span class="chip over-photo name {side}">{nameOf(own.photo.path)}</span>
    {/if}
  {/if}
{/snippet}

<div class="stage grow">
  <Pane {viewport} label={mode === 'flip' || mode === 'wipe' ? 'Both photos' : 'Left photo'}>
    <div class={['layer', { unseen: mode === 'flip' && flipped }]}>{@render photo(first, second)}</div>
    {#if mode === 'flip'}
      <div class={['layer', { unseen: !flipped }]}>{@render photo(second, first, 'right')}</div>
    {:else if mode === 'wipe'}
      <Wipe><div class="layer cover">{@render photo(second, first, 'right')}</div></Wipe>
    {/if}
    <Navigator photo={first.photo} {viewport} />
  </Pane>
  {#if mode === 'sideBySide' || mode === 'difference'}
    <Pane {viewport} label="Right photo">{@render photo(second, first)}</Pane>
  {/if}
</div>

<style>
  .stage {
    display: flex;
    gap: 2px;
  }

  .layer {
    position: absolute;
    inset: 0;
  }

  .cover {
    background: var(--well);
  }

  .unseen {
    visibility: hidden;
  }

  .name {
    position: absolute;
    top: 10px;
  }

  .left {
    left: 10px;
  }

  .right {
    right: 10px;
  }
</style>
