<script lang="ts">
  import Images from '@lucide/svelte/icons/images';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { untrack } from 'svelte';
  import Empty from '../components/Empty.svelte';
  import NameFilter from '../components/NameFilter.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import { tooltip, useCommands } from '../lib/commands.ts';
  import { focusSelected } from '../lib/focus.ts';
  import { count, month } from '../lib/format.ts';
  import { library } from '../lib/library.svelte.ts';
  import { clamp } from '../lib/numbers.ts';
  import { allPhotos } from './all-photos.svelte.ts';
  import PhotoFilters from './PhotoFilters.svelte';
  import PhotoGrid from './PhotoGrid.svelte';

  const SIZES = { min: 80, max: 280, step: 20 };

  let grid = $state<PhotoGrid>();
  let monthMenu = $state<HTMLSelectElement>();
  const { listing, isFiltered } = $derived(allPhotos);
  const total = $derived(listing?.ids.length ?? 0);

  $effect(() => {
    const [filter] = [allPhotos.filter, library.version] as const;
    untrack(() => void allPhotos.load(filter));
  });

  function chooseMonth({ currentTarget: menu }: { currentTarget: HTMLSelectElement }) {
    grid?.goToMonth(menu.selectedIndex);
    if (menu.matches(':hover')) menu.blur();
  }

  function leaveMenu(event: KeyboardEvent) {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.preventDefault();
    focusSelected();
  }

  const resize = (steps: number) =>
    (allPhotos.tileSize = clamp(allPhotos.tileSize + steps * SIZES.step, SIZES.min, SIZES.max));
  useCommands({ zoomIn: () => resize(1), zoomOut: () => resize(-1), month: () => monthMenu?.focus() });
</script>

<Toolbar title="All photos" subtitle={total ? count(total, 'photo') : ''}>
  {#if listing && (total || isFiltered)}
    <input type="range" aria-label="Size" title="Size" {...SIZES} bind:value={allPhotos.tileSize} />
    <NameFilter value={allPhotos.filter.name} onchange={(name) => (allPhotos.filter = { ...allPhotos.filter, name })} />
    <select
      bind:this={monthMenu}
      class="field"
      aria-label="Go to month"
      title={tooltip('month')}
      disabled={!total}
      value={listing.months[grid?.currentMonth() ?? 0]?.month}
      onchange={chooseMonth}
      onkeydown={leaveMenu}
    >
      {#each listing.months as entry (entry.month)}<option value={entry.month}>{month(entry.month)}</option>{/each}
    </select>
  {/if}
</Toolbar>

{#if listing}
  {#if total || isFiltered}<PhotoFilters bind:filter={allPhotos.filter} choices={listing.choices} />{/if}
  {#if total}
    <PhotoGrid bind:this={grid} {listing} />
  {:else if isFiltered}
    <Empty icon={SearchX} title="No photo matches" text="No photo meets all of these filters at once.">
      <button class="button" onclick={() => (allPhotos.filter = {})}>Clear filters</button>
    </Empty>
  {:else if library.scanning}
    <Empty title="Reading your photos" text="They appear here by date." />
  {:else}
    <Empty icon={Images} title="No photos yet" text="Add a folder that has photos in it." />
  {/if}
{/if}

<style>
  input {
    width: 100px;
    margin-right: 8px;
  }

  select {
    flex: none;
    width: 150px;
  }
</style>
