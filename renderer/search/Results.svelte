<!-- The captures that were found, best first, with the same photo set apart from look-alikes. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { Match } from '../lib/api.ts';
  import { useCommands } from '../lib/commands.ts';
  import { photoCommands } from '../lib/menu.ts';
  import PhotoTile from '../photos/PhotoTile.svelte';
  import { layOut } from '../photos/rows.ts';
  import { gridCommands, Selection } from '../photos/selection.svelte.ts';
  import Viewer from '../photos/Viewer.svelte';
  import Result from './Result.svelte';
  import { shownOf, type Shown } from './shown.ts';

  let { matches }: { matches: Match[] } = $props();

  const TILE_WIDTH = 200;

  let results: HTMLElement;
  let width = $state(0);
  let viewing = $state(false);
  /** By the ids of their first files. */
  const unfolded = new SvelteSet<number>();

  const isUnfolded = ({ photo, files }: Match) => files > 1 && unfolded.has(photo.id);
  const all = $derived(shownOf(matches, isUnfolded));
  const same = $derived(all.filter(({ match }) => match.samePhoto));
  const alike = $derived(all.filter(({ match }) => !match.samePhoto));
  const ordered = $derived([...same, ...alike]);
  const columns = $derived(Math.max(2, Math.round(width / TILE_WIDTH)));
  const selection = new Selection(() => ordered.map(({ photo }) => photo.id));
  const selected = $derived<Shown | undefined>(ordered[selection.index]);

  $effect(() => {
    void ordered;
    untrack(() => selection.hold());
  });

  function goTo(index: number) {
    selection.select(index);
    results.querySelectorAll('li')[selection.index]?.scrollIntoView({ block: 'nearest' });
  }

  function toggle({ photo: { id } }: Match) {
    selection.select(ordered.findIndex(({ photo }) => photo.id === id));
    if (!unfolded.delete(id)) unfolded.add(id);
  }

  useCommands({
    ...photoCommands(() => selected?.photo),
    ...gridCommands(selection, {
      rows: () => layOut([same.length, alike.length], columns),
      rowsOnScreen: () => Math.floor(results.clientHeight / (width / columns)),
      goTo,
    }),
    enlarge: () => (viewing = true),
    details: () => selected && toggle(selected.match),
  });
</script>

{#snippet section(title: string, items: Shown[], first: number, none: string)}
  <section aria-label={title}>
    <h2>{title} <span class="muted">{new Set(items.map(({ match }) => match)).size || none}</span></h2>
    <ol style:--columns={columns}>
      {#each items as shown, index (shown.photo.id)}
        {const isSelected = $derived(shown.photo.id === selection.id)}
        <Result {shown} selected={isSelected} unfolded={isUnfolded(shown.match)} ontoggle={() => toggle(shown.match)}>
          <PhotoTile
            photo={shown.photo}
            fit="contain"
            selected={isSelected}
            onselect={() => selection.select(first + index)}
            onopen={() => (viewing = true)}
          />
        </Result>
      {/each}
    </ol>
  </section>
{/snippet}

<div class="results grow" bind:this={results} bind:offsetWidth={width}>
  {@render section('The same photo', same, 0, 'No version of it was found')}
  {@render section('Look-alikes', alike, same.length, 'None')}
</div>

{#if viewing}<Viewer photo={selected?.photo} {selection} onmove={goTo} onclose={() => (viewing = false)} />{/if}

<style>
  .results {
    padding: 0 var(--gutter) var(--gutter);
    overflow-y: auto;
  }

  h2 {
    padding: 22px 0 6px;
    font-size: 15px;

    span {
      margin-left: 4px;
      font-size: 13px;
      font-weight: 400;
    }
  }

  ol {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    margin: 0 -6px;
  }
</style>
