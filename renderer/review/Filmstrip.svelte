<!-- The group's photos. -->
<script lang="ts">
  import Star from '@lucide/svelte/icons/star';
  import { VList, type VListHandle } from 'virtua/svelte';
  import PhotoBadges from '../components/PhotoBadges.svelte';
  import Thumbnail from '../components/Thumbnail.svelte';
  import type { Group } from '../lib/api.ts';
  import { nameOf } from '../lib/format.ts';
  import { indices } from '../lib/numbers.ts';
  import { isRejected } from './decisions.ts';
  import type { Review } from './review.svelte.ts';

  let { review, group }: { review: Review; group: Group } = $props();

  let list = $state<VListHandle>();
  const size = $derived(group.size);
  const columns = $derived(indices(size));

  $effect(() => list?.scrollToIndex(review.column, { align: 'nearest' }));
</script>

<div class="strip">
  <VList bind:this={list} data={columns} itemSize={68} role="group" aria-label="Photos in this group">
    {#snippet children(column)}
      {const member = $derived(review.groups.memberOf(group, column))}
      <div class="frame">
        {#if member}
          <button
            data-photo
            aria-label={nameOf(member.photo.path)}
            title={nameOf(member.photo.path)}
            aria-current={review.column === column}
            onclick={() => review.select(review.row, column)}
          >
            <Thumbnail contentId={member.photo.contentId} />
            <PhotoBadges marked={isRejected(member)} />
            {#if member.relation === 'keeper'}<span class="chip good"><Star size={11} fill="currentColor" /></span>{/if}
          </button>
        {/if}
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .strip {
    flex: none;
    width: 96px;
    padding-top: 4px;
    border-left: 1px solid var(--line);
  }

  .frame {
    height: 68px;
    padding: 5px 9px;
  }

  button {
    position: relative;
    display: block;
    width: 100%;
    height: 100%;
    border-radius: 5px;
    background: var(--well);

    &[aria-current='true'] {
      outline: 2px solid var(--accent);
      outline-offset: 2px;
    }
  }

  .chip {
    position: absolute;
    top: 4px;
    left: 4px;
    padding: 0 5px;
  }
</style>
