<!-- One group: the keeper of duplicates stays in place while the others scroll past it. Shots are in time order. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Columns from '@lucide/svelte/icons/columns-2';
  import Grid from '@lucide/svelte/icons/grid-2x2';
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { Group } from '../lib/api.ts';
  import { tooltip } from '../lib/commands.ts';
  import { day } from '../lib/format.ts';
  import { indices } from '../lib/numbers.ts';
  import { showMemberMenu } from './commands.ts';
  import { decideGroups, dismiss, makeKeeper } from './decisions.ts';
  import MemberCard from './MemberCard.svelte';
  import type { Review } from './review.svelte.ts';
  import Tick from './Tick.svelte';
  import { describeGroup } from './words.ts';

  let { review, group, row, cardWidth }: { review: Review; group: Group; row: number; cardWidth: number } = $props();

  let strip = $state<VListHandle>();
  let scrolled = $state(false);
  const similar = $derived(group.kind === 'similar');
  const size = $derived(group.size);
  const pinned = $derived(similar ? 0 : 1);
  const others = $derived(indices(size).slice(pinned));
  const selectedColumn = $derived(review.row === row ? review.column : undefined);

  $effect(() => {
    if (selectedColumn === undefined || selectedColumn < pinned) return;
    strip?.scrollToIndex(selectedColumn - pinned, { align: 'nearest' });
  });

  function enlarge(view: 'compare' | 'survey') {
    if (selectedColumn === undefined) review.select(row, pinned);
    review.enlarge(view);
  }
</script>

{#snippet card(column: number)}
  {const member = $derived(review.groups.memberOf(group, column))}
  <div class="card" style:width="{cardWidth}px">
    {#if member}
      <MemberCard
        {member}
        kind={group.kind}
        keeperId={group.keeper.photo.id}
        selected={selectedColumn === column}
        onselect={() => review.select(row, column)}
        oncompare={() => enlarge('compare')}
        onpromote={() => makeKeeper(group, member)}
        onmenu={(event) => showMemberMenu(event, review, group, member)}
      />
    {/if}
  </div>
{/snippet}

<section class={{ ticked: review.ticks.has(group.id) }} aria-label="Group {row + 1}">
  <div class="row heading">
    <Tick {review} id={group.id} {row} />
    <h2>{day(group.date)}</h2>
    <p class="muted one-line grow" title={describeGroup(group)}>{describeGroup(group)}</p>
    {#if group.marked}
      <button
        class="button quiet"
        title={tooltip('keepAll')}
        onclick={() => decideGroups(review, [group.id], { action: 'keep-all' })}
      >
        Keep all
      </button>
    {:else if similar}
      <button
        class="button quiet"
        title={tooltip('keepSharpest')}
        onclick={() => decideGroups(review, [group.id], { action: 'keep-sharpest' })}
      >
        Keep the sharpest
      </button>
    {/if}
    <button class="button quiet" title={tooltip('dismiss')} onclick={() => dismiss(review, group)}>
      {similar ? 'Not similar' : 'Not duplicates'}
    </button>
    <button
      class="button"
      aria-label={similar ? 'Survey' : 'Compare'}
      title={tooltip(similar ? 'survey' : 'enlarge')}
      onclick={() => enlarge(similar ? 'survey' : 'compare')}
    >
      {#if similar}<Grid size={14} />{:else}<Columns size={14} />{/if}
      <span class="if-wide">{similar ? 'Survey' : 'Compare'}</span>
    </button>
    {#if group.reviewed}
      <span class="chip good"><Check size={12} /> Reviewed</span>
    {:else}
      <button
        class="button"
        title={tooltip('accept')}
        onclick={() => decideGroups(review, [group.id], { action: 'accept' })}
      >
        <Check size={14} /> Accept
      </button>
    {/if}
  </div>
  <div class="cards grow">
    {#if pinned}{@render card(0)}{/if}
    <div class={['grow strip', { scrolled: scrolled && pinned }]}>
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

  .ticked {
    background: color-mix(in srgb, var(--accent-soft) 45%, transparent);
  }

  .heading {
    height: 46px;
    gap: 4px;
    padding: 8px var(--gutter) 0 8px;
  }

  h2 {
    margin: 0 6px 0 8px;
    font-size: 14px;
    white-space: nowrap;
  }

  @media (width < 1100px) {
    .if-wide {
      display: none;
    }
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
