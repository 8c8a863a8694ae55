<!-- One group in the grid: its keeper, and beside it the selected photo or else the first other one. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import Star from '@lucide/svelte/icons/star';
  import Name from '../components/Name.svelte';
  import PhotoBadges from '../components/PhotoBadges.svelte';
  import Thumbnail from '../components/Thumbnail.svelte';
  import type { Group, Member } from '../lib/api.ts';
  import { takeFocus } from '../lib/focus.ts';
  import { nameOf } from '../lib/format.ts';
  import { showMemberMenu } from './commands.ts';
  import { isRejected } from './decisions.ts';
  import RelationChip from './RelationChip.svelte';
  import { partnerIn, type Review } from './review.svelte.ts';
  import Tick from './Tick.svelte';
  import { describeGroup, describeMember } from './words.ts';

  let { review, group, row }: { review: Review; group: Group; row: number } = $props();

  const selected = $derived(review.row === row ? review.member : undefined);
  const other = $derived(selected && selected.photo.id !== group.keeper.photo.id ? selected : partnerIn(group));
</script>

{#snippet picture(member: Member)}
  {const { photo } = $derived(member)}
  {const current = $derived(selected?.photo.id === photo.id)}
  <button
    class="picture"
    data-photo
    aria-label="Select {nameOf(photo.path)}"
    aria-current={current}
    title="{photo.path}&#10;{describeMember(member)}"
    onpointerdown={() => review.selectPhoto(row, photo.id)}
    onclick={() => review.selectPhoto(row, photo.id)}
    onkeyup={({ key }) => key === 'Tab' && review.selectPhoto(row, photo.id)}
    ondblclick={() => review.enlarge('compare')}
    oncontextmenu={(event) => showMemberMenu(event, review, group, member)}
    {@attach current && takeFocus}
  >
    <Thumbnail contentId={photo.contentId} fit="contain" />
    <PhotoBadges {photo} marked={isRejected(member)} />
  </button>
{/snippet}

<section class={['tile', { ticked: review.ticks.has(group.id) }]} aria-label="Group {row + 1}">
  <div class="pair grow">
    {@render picture(group.keeper)}{@render picture(other)}
    <span class="chip good keeper"><Star size={11} fill="currentColor" aria-label="Keeper" /></span>
    <span class="other"><RelationChip member={other} /></span>
  </div>
  <div class="row">
    <Tick {review} id={group.id} {row} />
    <h2 class="grow"><Name path={group.keeper.photo.path} /></h2>
    {#if group.reviewed}<Check size={14} color="var(--good)" aria-label="Reviewed" />{/if}
  </div>
  <p class="muted one-line" title={describeGroup(group)}>{describeGroup(group)}</p>
</section>

<style>
  .tile {
    display: flex;
    flex-direction: column;
    height: 100%;
    padding: 6px;
    border-radius: 10px;
  }

  .ticked {
    background: var(--accent-soft);
  }

  .pair {
    position: relative;
    display: grid;
    grid-template: 100% / 1fr 1fr;
    gap: 3px;
    margin-bottom: 5px;
  }

  .picture {
    position: relative;
    min-width: 0;
    border-radius: 5px;
    outline: none;
    background: var(--well);

    &[aria-current='true'] {
      z-index: 1;
      outline: 2px solid var(--accent);
      outline-offset: 1px;
    }
  }

  .keeper,
  .other {
    position: absolute;
    right: 4px;
    bottom: 4px;
    z-index: 1;
    display: flex;
    pointer-events: none;
  }

  .keeper {
    right: calc(50% + 6px);
  }

  h2 {
    font-size: 12px;
    font-weight: 500;
  }

  p {
    font-size: 11.5px;
  }
</style>
