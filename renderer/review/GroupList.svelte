<!-- The groups, as rows or as a grid. Only the lines on screen exist. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { innerHeight, innerWidth } from 'svelte/reactivity/window';
  import { indices } from '../lib/numbers.ts';
  import GroupRow from './GroupRow.svelte';
  import GroupTile from './GroupTile.svelte';
  import type { Review } from './review.svelte.ts';

  let { review, ids }: { review: Review; ids: number[] } = $props();

  const CARD_TEXT = 156;
  const ROW_CHROME = 59;
  const TILE = { leastWidth: 224, height: 146 };
  /** The gutters of the grid, and the scroll bar. */
  const GRID_CHROME = 40;

  let list = $state<VListHandle>();
  let width = $state(0);
  let height = $state(0);
  const grid = $derived(review.layout === 'grid');
  const cardWidth = $derived((innerWidth.current ?? 0) > 1600 && (innerHeight.current ?? 0) > 900 ? 316 : 236);
  const cardHeight = $derived(Math.round((cardWidth - 16) * 0.75) + CARD_TEXT);
  const lineHeight = $derived(grid ? TILE.height : cardHeight + ROW_CHROME);
  const across = $derived(grid ? Math.max(1, Math.floor((width - GRID_CHROME) / TILE.leastWidth)) : 1);
  const lines = $derived(indices(Math.ceil(ids.length / across)));
  const lineOf = (row: number) => Math.floor(row / across);

  $effect(() => void (review.shape = { across, onScreen: across * Math.max(1, Math.floor(height / lineHeight)) }));

  // The list follows the selection when that is moved,
  $effect(() => {
    void [review.moves, across];
    const target = list;
    untrack(() => target?.scrollToIndex(lineOf(review.row), { align: 'nearest' }));
  });

  // and holds still when groups above the ones on screen go.
  let before = { ids: [] as number[], sortings: 0 };
  $effect(() => {
    const now = ids;
    untrack(() => {
      const top = Math.floor((list?.getScrollOffset() ?? 0) / lineHeight);
      const line = lineOf(now.indexOf(before.ids[top * across]));
      if (line >= 0 && line !== top && before.sortings === review.sortings) list?.scrollBy((line - top) * lineHeight);
      before = { ids: now, sortings: review.sortings };
    });
  });
</script>

<div class="grow" bind:clientWidth={width} bind:clientHeight={height} style:--card-height="{cardHeight}px">
  {#key lineHeight}
    {#if width || !grid}
      <VList
        bind:this={list}
        data={lines}
        getKey={(line) => (grid ? line : ids[line])}
        itemSize={lineHeight}
        bufferSize={lineHeight}
      >
        {#snippet children(line)}
          <div class={{ grid }} style:height="{lineHeight}px" style:--across={across}>
            {#each ids.slice(line * across, (line + 1) * across) as id, place (id)}
              {const group = $derived(review.groups.get(id))}
              {#if !group}
                <div></div>
              {:else if grid}
                <GroupTile {review} {group} row={line * across + place} />
              {:else}
                <GroupRow {review} {group} row={line} {cardWidth} />
              {/if}
            {/each}
          </div>
        {/snippet}
      </VList>
    {/if}
  {/key}
</div>

<style>
  .grid {
    display: grid;
    grid-template: 100% / repeat(var(--across), minmax(0, 1fr));
    gap: 4px;
    padding: 4px calc(var(--gutter) - 14px) 0 calc(var(--gutter) - 6px);
  }
</style>
