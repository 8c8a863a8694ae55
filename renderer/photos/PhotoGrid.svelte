<!--
  The listed photos by month. Every row's height is known, so only those on screen are drawn, with nothing to measure.
  What is on screen stays there when photos come and go, or the tiles change size.
-->
<script lang="ts">
  import { tick } from 'svelte';
  import type { Listing } from '../lib/api.ts';
  import { useCommands } from '../lib/commands.ts';
  import { month, number } from '../lib/format.ts';
  import { photoCommands } from '../lib/menu.ts';
  import { clamp, indices } from '../lib/numbers.ts';
  import { allPhotos } from './all-photos.svelte.ts';
  import PhotoTile from './PhotoTile.svelte';
  import { layOut, rowOf } from './rows.ts';
  import { gridCommands } from './selection.svelte.ts';
  import Viewer from './Viewer.svelte';

  let { listing }: { listing: Listing } = $props();

  const HEADING_HEIGHT = 48;

  const { selection } = allPhotos;
  let scroller: HTMLElement;
  let width = $state(0);
  let height = $state(0);
  let scrolled = $state(0);
  let viewing = $state(false);
  /** The first photo on screen, and how far its row is scrolled away. Absent at the very top. */
  let anchor: { id: number; offset: number } | undefined;

  const columns = $derived(Math.max(2, Math.round(width / allPhotos.tileSize)));
  const side = $derived(width / columns);
  const counts = $derived(listing.months.map(({ count }) => count));
  const rows = $derived(width ? layOut(counts, columns) : []);
  const onScreen = $derived({ first: rowAt(scrolled), last: rowAt(scrolled + height) });
  /** Headings and tiles, with one more row at each end, so that a step finds its tile there. */
  const drawn = $derived.by(() => {
    const start = Math.max(0, onScreen.first - 1);
    return rows
      .slice(start, onScreen.last + 2)
      .flatMap((row, at) =>
        indices(row.heading ? 1 : row.count).map((column) => ({ row, column, top: topOf(start + at) })),
      );
  });
  const selectedRow = $derived(rowOf(rows, selection.index));
  const selected = $derived(allPhotos.photoWith(selection.id));

  function topOf(row: number): number {
    const headings = rows[row] ? rows[row].section + Number(!rows[row].heading) : counts.length;
    return headings * HEADING_HEIGHT + (row - headings) * side;
  }

  function rowAt(offset: number): number {
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (topOf(middle) <= offset + 1) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  function onscroll() {
    scrolled = scroller.scrollTop;
    const row = onScreen.first + Number(rows[onScreen.first]?.heading);
    anchor = scrolled && rows[row] ? { id: listing.ids[rows[row].first], offset: scrolled - topOf(row) } : undefined;
  }

  function scrollTo(offset: number) {
    scroller.scrollTop = offset;
    onscroll();
  }

  /** Scrolls no further than it must. A month's first row brings its heading. */
  function goTo(index: number) {
    selection.select(index);
    const top = topOf(selectedRow - Number(rows[selectedRow - 1]?.heading));
    scrollTo(clamp(scrolled, topOf(selectedRow + 1) - height, top));
  }

  /** The selected photo's month while that is on screen, and otherwise the topmost. */
  export function currentMonth(): number {
    const isShown = selectedRow >= onScreen.first && selectedRow <= onScreen.last;
    return rows[isShown ? selectedRow : onScreen.first]?.section ?? 0;
  }

  export function goToMonth(index: number) {
    const heading = rows.findIndex(({ section }) => section === index);
    selection.select(rows[heading].first);
    scrollTo(topOf(heading));
  }

  let filterings: number | undefined;
  $effect(() => {
    if (rows.length === 0) return;
    void side;
    const isNew = filterings !== allPhotos.filterings;
    filterings = allPhotos.filterings;
    // The scroller has to have its new height first.
    void tick().then(() => {
      if (!scroller) return;
      const place = anchor ? listing.ids.indexOf(anchor.id) : -1;
      if (isNew) scrollTo(topOf(selectedRow) + (side - height) / 2);
      else if (anchor && place >= 0) scrollTo(topOf(rowOf(rows, place)) + Math.min(anchor.offset, side - 2));
    });
  });

  useCommands({
    ...photoCommands(() => selected),
    ...gridCommands(selection, { rows: () => rows, rowsOnScreen: () => Math.floor(height / side), goTo }),
    enlarge: () => (viewing = true),
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, and the selected photo may be scrolled away) -->
<div
  bind:this={scroller}
  bind:clientHeight={height}
  class="scroller grow"
  role="group"
  aria-label="Photos"
  aria-busy={allPhotos.isLoading}
  tabindex="0"
  {onscroll}
>
  <div class="sheet" bind:clientWidth={width} style:height="{topOf(rows.length)}px" style:--side="{side}px">
    {#each drawn as { row, column, top } (row.heading ? listing.months[row.section].month : listing.ids[row.first + column])}
      {#if row.heading}
        <h2 style:top="{top}px">
          {month(listing.months[row.section].month)} <span class="muted">{number(row.count)}</span>
        </h2>
      {:else}
        {const index = $derived(row.first + column)}
        {const photo = $derived(allPhotos.photoWith(listing.ids[index]))}
        <div class="tile" style:left="{column * side}px" style:top="{top}px">
          {#if photo}
            <PhotoTile
              {photo}
              selected={index === selection.index}
              onselect={() => selection.select(index)}
              onopen={() => (viewing = true)}
            />
          {/if}
        </div>
      {/if}
    {/each}
  </div>
</div>

{#if viewing}<Viewer photo={selected} {selection} onmove={goTo} onclose={() => (viewing = false)} />{/if}

<style>
  .scroller {
    padding: 0 calc(var(--gutter) - 2px);
    overflow: hidden scroll;
    overflow-anchor: none;
    outline-offset: -2px;
  }

  .sheet {
    position: relative;
    margin-bottom: var(--gutter);
  }

  h2,
  .tile {
    position: absolute;
    margin: 2px;
  }

  h2 {
    padding-top: 16px;
    font-size: 15px;

    span {
      margin-left: 4px;
      font-size: 13px;
      font-weight: 400;
    }
  }

  .tile {
    width: calc(var(--side) - 4px);
    aspect-ratio: 1;
    border-radius: 3px;
    background: var(--well);
  }
</style>
