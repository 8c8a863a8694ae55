<!-- The matches, best first, with the same photo set apart from look-alikes. -->
<script lang="ts">
  import Location from '../components/Location.svelte';
  import type { Match } from '../lib/api.ts';
  import { useCommands } from '../lib/commands.ts';
  import { dimensions, nameOf } from '../lib/format.ts';
  import { photoCommands } from '../lib/menu.ts';
  import { clamp } from '../lib/numbers.ts';
  import PhotoTile from '../photos/PhotoTile.svelte';
  import Viewer from '../photos/Viewer.svelte';

  let { matches }: { matches: Match[] } = $props();

  let results: HTMLElement;
  let width = $state(0);
  let selected = $state(0);
  let viewing = $state(false);

  const same = $derived(matches.filter(({ samePhoto }) => samePhoto));
  const alike = $derived(matches.filter(({ samePhoto }) => !samePhoto));
  const ordered = $derived([...same, ...alike]);
  const columns = $derived(Math.max(2, Math.round(width / 200)));

  function select(index: number) {
    selected = clamp(index, 0, ordered.length - 1);
    results.querySelectorAll('li')[selected]?.scrollIntoView({ block: 'nearest' });
  }

  useCommands({
    ...photoCommands(() => ordered[selected]?.photo),
    previous: () => select(selected - 1),
    next: () => select(selected + 1),
    up: () => select(selected - columns),
    down: () => select(selected + columns),
    enlarge: () => (viewing = true),
  });
</script>

{#snippet section(title: string, items: Match[], first: number, none: string)}
  <section aria-label={title}>
    <h2>{title} <span class="muted">{items.length || none}</span></h2>
    <ol style:--columns={columns}>
      {#each items as { photo }, index (photo.id)}
        <li>
          <div class="tile">
            <PhotoTile
              {photo}
              fit="contain"
              selected={selected === first + index}
              onselect={() => (selected = first + index)}
              onopen={() => ([selected, viewing] = [first + index, true])}
            />
          </div>
          <p class="one-line">{nameOf(photo.path)}</p>
          <p class="muted small">{dimensions(photo.facts)}</p>
          <p class="muted small"><Location file={photo.path} /></p>
        </li>
      {/each}
    </ol>
  </section>
{/snippet}

<div class="results grow" bind:this={results} bind:offsetWidth={width}>
  {@render section('The same photo', same, 0, 'No version of it was found')}
  {@render section('Look-alikes', alike, same.length, 'None')}
</div>

{#if viewing}
  <Viewer
    photoAt={(index) => ordered[index]?.photo}
    index={selected}
    total={ordered.length}
    onmove={select}
    onclose={() => (viewing = false)}
  />
{/if}

<style>
  .results {
    padding: 0 var(--gutter) var(--gutter);
    overflow-y: auto;
  }

  h2 {
    padding: 22px 0 10px;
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
    gap: 16px 12px;
  }

  li {
    scroll-margin: 56px;
  }

  .tile {
    position: relative;
    aspect-ratio: 4 / 3;
    margin-bottom: 6px;
    border-radius: 6px;
    background: var(--well);
  }

  .small {
    font-size: 11.5px;
  }
</style>
