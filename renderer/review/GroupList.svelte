<script lang="ts">
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { innerHeight, innerWidth } from 'svelte/reactivity/window';
  import GroupRow from './GroupRow.svelte';
  import type { Review } from './review.svelte.ts';

  let { review, ids }: { review: Review; ids: number[] } = $props();

  const CARD_TEXT = 156;
  const ROW_CHROME = 59;

  let list = $state<VListHandle>();
  const cardWidth = $derived((innerWidth.current ?? 0) > 1600 && (innerHeight.current ?? 0) > 900 ? 316 : 236);
  const cardHeight = $derived(Math.round((cardWidth - 16) * 0.75) + CARD_TEXT);
  const rowHeight = $derived(cardHeight + ROW_CHROME);

  // The list follows the selection when that is moved,
  $effect(() => {
    void review.moves;
    const target = list;
    untrack(() => target?.scrollToIndex(review.row, { align: 'nearest' }));
  });

  // and holds still when groups above the ones on screen go.
  let before = { ids: [] as number[], sortings: 0 };
  $effect(() => {
    const now = ids;
    untrack(() => {
      const top = Math.floor((list?.getScrollOffset() ?? 0) / rowHeight);
      const place = now.indexOf(before.ids[top]);
      if (place >= 0 && place !== top && before.sortings === review.sortings) list?.scrollBy((place - top) * rowHeight);
      before = { ids: now, sortings: review.sortings };
    });
  });
</script>

<div class="grow" style:--card-height="{cardHeight}px">
  {#key rowHeight}
    <VList bind:this={list} data={ids} getKey={(id) => id} itemSize={rowHeight} bufferSize={rowHeight}>
      {#snippet children(id, row)}
        {const group = $derived(review.groupWith(id))}
        <div style:height="{rowHeight}px">
          {#if group}<GroupRow {review} {group} {row} {cardWidth} />{/if}
        </div>
      {/snippet}
    </VList>
  {/key}
</div>
