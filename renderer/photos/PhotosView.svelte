<script lang="ts" module>
  /** Where the user was, for when they come back. */
  const place = $state({ selected: 0, tileSize: 160 });
  const months = live(() => api.photos.months());
  const photoAt = paged(async (range) => (await api.photos.page(range)).items);
</script>

<script lang="ts">
  import Images from '@lucide/svelte/icons/images';
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import Empty from '../components/Empty.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import { api } from '../lib/api.ts';
  import { useCommands } from '../lib/commands.ts';
  import { count, month, number } from '../lib/format.ts';
  import { library } from '../lib/library.svelte.ts';
  import { live, paged } from '../lib/live.svelte.ts';
  import { photoCommands } from '../lib/menu.ts';
  import { clamp, indices } from '../lib/numbers.ts';
  import PhotoTile from './PhotoTile.svelte';
  import { layOut, neighbour, rowOf } from './rows.ts';
  import Viewer from './Viewer.svelte';

  const SIZES = { min: 80, max: 280, step: 20 };

  let list = $state<VListHandle>();
  let width = $state(0);
  let viewing = $state(false);
  /** The first photo on screen, which stays there when the grid is laid out anew. */
  let top = untrack(() => place.selected);
  let topMonth = $state<string>();

  const columns = $derived(Math.max(2, Math.round(width / place.tileSize)));
  const rows = $derived(width ? layOut(months.current ?? [], columns) : []);
  const total = $derived(months.current?.reduce((sum, { count }) => sum + count, 0) ?? 0);

  $effect(() => {
    const target = list;
    untrack(() => top > 0 && target?.scrollToIndex(rowOf(rows, top)));
  });

  function onscroll(offset: number) {
    const row = rows[list?.findItemIndex(offset + 1) ?? 0];
    [top, topMonth] = [row.first, row.month];
  }

  function select(index: number) {
    place.selected = clamp(index, 0, total - 1);
    list?.scrollToIndex(place.selected ? rowOf(rows, place.selected) : 0, { align: 'nearest' });
  }

  const resize = (steps: number) => (place.tileSize = clamp(place.tileSize + steps * SIZES.step, SIZES.min, SIZES.max));
  useCommands({
    ...photoCommands(() => photoAt(place.selected)),
    previous: () => select(place.selected - 1),
    next: () => select(place.selected + 1),
    up: () => select(neighbour(rows, place.selected, -1)),
    down: () => select(neighbour(rows, place.selected, 1)),
    enlarge: () => (viewing = total > 0),
    zoomIn: () => resize(1),
    zoomOut: () => resize(-1),
  });
</script>

<Toolbar title="All photos" subtitle={total ? count(total, 'photo') : ''}>
  {#if total}
    <label class="row muted size">Size <input type="range" {...SIZES} bind:value={place.tileSize} /></label>
    <select
      class="field"
      aria-label="Go to month"
      value={topMonth ?? rows[0]?.month}
      onchange={({ currentTarget }) => list?.scrollToIndex(rows.findIndex((row) => row.month === currentTarget.value))}
    >
      {#each months.current ?? [] as entry (entry.month)}<option value={entry.month}>
          {month(entry.month)}
        </option>{/each}
    </select>
  {/if}
</Toolbar>

{#if months.current?.length === 0}
  {#if library.scanning}
    <Empty title="Reading your photos" text="They appear here by date." />
  {:else}
    <Empty icon={Images} title="No photos yet" text="Add a folder that has photos in it." />
  {/if}
{:else}
  <div class="grow" bind:clientWidth={width} style:--columns={columns}>
    {#key columns}
      {#if rows.length}
        <VList bind:this={list} data={rows} itemSize={(width - 54) / columns} {onscroll}>
          {#snippet children(row)}
            {#if row.heading}
              <h2>{month(row.month)} <span class="muted">{number(row.count)}</span></h2>
            {:else}
              <div class="tiles">
                {#each indices(row.count) as column (column)}
                  {const index = $derived(row.first + column)}
                  {const photo = $derived(photoAt(index))}
                  <div class="tile">
                    {#if photo}
                      <PhotoTile
                        {photo}
                        selected={index === place.selected}
                        onselect={() => (place.selected = index)}
                        onopen={() => ([place.selected, viewing] = [index, true])}
                      />
                    {/if}
                  </div>
                {/each}
              </div>
            {/if}
          {/snippet}
        </VList>
      {/if}
    {/key}
  </div>
{/if}

{#if viewing}<Viewer {photoAt} index={place.selected} {total} onmove={select} onclose={() => (viewing = false)} />{/if}

<style>
  .size {
    margin-right: 12px;
  }

  h2 {
    padding: 20px var(--gutter) 8px;
    font-size: 15px;

    span {
      margin-left: 4px;
      font-size: 13px;
      font-weight: 400;
    }
  }

  .tiles {
    display: grid;
    grid-template-columns: repeat(var(--columns), 1fr);
    gap: 4px;
    padding: 2px var(--gutter);
  }

  .tile {
    position: relative;
    aspect-ratio: 1;
    border-radius: 3px;
    background: var(--well);
  }
</style>
