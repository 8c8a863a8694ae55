<!-- The listed photos by month. What is on screen stays there when photos come and go, or the tiles change size. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { Listing } from '../lib/api.ts';
  import { useCommands } from '../lib/commands.ts';
  import { month, number } from '../lib/format.ts';
  import { photoCommands } from '../lib/menu.ts';
  import { allPhotos } from './all-photos.svelte.ts';
  import PhotoTile from './PhotoTile.svelte';
  import { layOut, rowOf } from './rows.ts';
  import { gridCommands } from './selection.svelte.ts';
  import Viewer from './Viewer.svelte';

  let { listing }: { listing: Listing } = $props();

  /** The gutters and the scroll bar. */
  const MARGINS = 54;

  const { selection } = allPhotos;
  let list = $state<VListHandle>();
  let width = $state(0);
  let height = $state(0);
  let viewing = $state(false);
  let onScreen = $state.raw({ first: 0, last: 0 });
  /** The first photo on screen, its row, and by how much that is scrolled away. Absent at the very top. */
  let anchor: { id: number; row: number; offset: number } | undefined;

  const columns = $derived(Math.max(2, Math.round(width / allPhotos.tileSize)));
  const rowHeight = $derived((width - MARGINS) / columns);
  const rows = $derived(
    layOut(
      listing.months.map(({ count }) => count),
      columns,
    ),
  );
  const selectedRow = $derived(rowOf(rows, selection.index));
  const selected = $derived(allPhotos.photoWith(selection.id));

  /** The selected photo's month while that is on screen, and otherwise the topmost. */
  export function currentMonth(): number {
    const isShown = selectedRow >= onScreen.first && selectedRow <= onScreen.last;
    return rows[isShown ? selectedRow : onScreen.first]?.section ?? 0;
  }

  export function goToMonth(index: number) {
    const heading = rows.findIndex(({ section }) => section === index);
    selection.select(rows[heading].first);
    list?.scrollToIndex(heading);
  }

  function goTo(index: number) {
    selection.select(index);
    // With its heading, where it is in the first row.
    list?.scrollToIndex(selectedRow > 1 ? selectedRow : 0, { align: 'nearest' });
  }

  function onscroll(offset: number) {
    if (!list) return;
    onScreen = { first: list.findItemIndex(offset + 1), last: list.findItemIndex(offset + height) };
    const row = onScreen.first + Number(rows[onScreen.first].heading);
    anchor = offset ? { id: listing.ids[rows[row].first], row, offset: offset - list.getItemOffset(row) } : undefined;
  }

  let shown: { list?: VListHandle; filterings?: number } = {};
  $effect(() => {
    const [before, now] = [shown, (shown = { list, filterings: allPhotos.filterings })];
    const place = anchor && rows.length ? listing.ids.indexOf(anchor.id) : -1;
    untrack(() => {
      if (!list) return;
      if (before.filterings !== now.filterings || !before.list) {
        list.scrollToIndex(selectedRow > 1 ? selectedRow : 0, { align: 'center' });
        onscroll(list.getScrollOffset());
      } else if (anchor && place >= 0 && (before.list !== list || rowOf(rows, place) !== anchor.row)) {
        list.scrollToIndex(rowOf(rows, place), { offset: Math.min(anchor.offset, rowHeight / 2) });
      }
    });
  });

  useCommands({
    ...photoCommands(() => selected),
    ...gridCommands(selection, { rows: () => rows, rowsOnScreen: () => Math.floor(height / rowHeight), goTo }),
    enlarge: () => (viewing = true),
  });
</script>

<div class="grow" bind:clientWidth={width} bind:clientHeight={height} style:--columns={columns}>
  {#key columns}
    {#if width}
      <VList bind:this={list} data={rows} itemSize={rowHeight} {onscroll} role="group" aria-label="Photos" tabindex={0}>
        {#snippet children(row)}
          {#if row.heading}
            <h2>{month(listing.months[row.section]?.month)} <span class="muted">{number(row.count)}</span></h2>
          {:else}
            <div class="tiles">
              {#each listing.ids.subarray(row.first, row.first + row.count) as id, column (id)}
                {const photo = $derived(allPhotos.photoWith(id))}
                <div class="tile">
                  {#if photo}
                    <PhotoTile
                      {photo}
                      selected={id === selection.id}
                      onselect={() => selection.select(row.first + column)}
                      onopen={() => (viewing = true)}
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

{#if viewing}<Viewer photo={selected} {selection} onmove={goTo} onclose={() => (viewing = false)} />{/if}

<style>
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
