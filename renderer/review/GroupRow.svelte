<!-- One group: its keeper stays in place while the other files scroll past it. -->
<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-2';
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { Group } from '../lib/api.ts';
  import { tooltip } from '../lib/commands.ts';
  import { bytes, count, day, number } from '../lib/format.ts';
  import { indices } from '../lib/numbers.ts';
  import { showMemberMenu } from './commands.ts';
  import { dismiss, keepAll, makeKeeper } from './decisions.ts';
  import MemberCard from './MemberCard.svelte';
  import type { Review } from './review.svelte.ts';

  let { review, group, row, cardWidth }: { review: Review; group: Group; row: number; cardWidth: number } = $props();

  let strip = $state<VListHandle>();
  let scrolled = $state(false);
  const similar = $derived(group.kind === 'similar');
  const size = $derived(group.size);
  const others = $derived(indices(size).slice(1));
  const selectedColumn = $derived(review.row === row ? review.column : undefined);

  $effect(() => {
    if (selectedColumn) strip?.scrollToIndex(selectedColumn - 1, { align: 'nearest' });
  });

  function compare() {
    review.select(row, selectedColumn ?? 1);
    review.compare();
  }
</script>

{#snippet card(column: number)}
  {const member = $derived(review.memberOf(group, column))}
  <div class="card" style:width="{cardWidth}px">
    {#if member}
      <MemberCard
        {member}
        kind={group.kind}
        keeperId={group.members[0].photo.id}
        selected={selectedColumn === column}
        onselect={() => review.select(row, column)}
        oncompare={compare}
        onpromote={() => makeKeeper(group, member)}
        onmenu={(event) => showMemberMenu(event, review, group, member)}
      />
    {/if}
  </div>
{/snippet}

<section aria-label="Group {row + 1}">
  <div class="row heading">
    <h2>{day(group.date)}</h2>
    <p class="muted one-line grow">
      {count(group.size, similar ? 'shot' : 'file')}
      {#if group.marked}· {number(group.marked)} marked · {bytes(group.gain)} to gain{/if}
    </p>
    {#if group.marked}
      <button class="button quiet" title={tooltip('keepAll')} onclick={() => keepAll(group)}>Keep all</button>
    {/if}
    <button class="button quiet" title={tooltip('dismiss')} onclick={() => dismiss(group)}>
      {similar ? 'Not similar' : 'Not duplicates'}
    </button>
    <button class="button" title={tooltip('enlarge')} onclick={compare}><Columns size={14} /> Compare</button>
  </div>
  <div class="cards grow">
    {@render card(0)}
    <div class={['grow strip', { scrolled }]}>
      <VList
        bind:this={strip}
        data={others}
        itemSize={cardWidth}
        bufferSize={cardWidth}
        horizontal
        onscroll={(offset) => (scrolled = offset > 0)}
        children={card}
      />
    </div>
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
    padding-left: calc(var(--gutter) - 8px);
    border-bottom: 1px solid var(--line);
  }

  .heading {
    height: 46px;
    gap: 4px;
    padding: 8px var(--gutter) 0 8px;
  }

  h2 {
    margin-right: 6px;
    font-size: 14px;
    white-space: nowrap;
  }

  .cards {
    display: flex;
    padding-bottom: 2px;
  }

  .card {
    display: flex;
    flex: none;
    height: var(--card-height);
  }

  .strip {
    position: relative;
  }

  /* The others slide under the keeper. */
  .scrolled::after {
    position: absolute;
    inset: 0 auto 12px 0;
    width: 10px;
    border-left: 1px solid var(--edge);
    background: linear-gradient(90deg, #00000024, transparent);
    content: '';
    pointer-events: none;
  }

  .strip > :global(div) {
    overflow-y: hidden;
  }
</style>
