<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import SearchX from '@lucide/svelte/icons/search-x';
  import Empty from '../components/Empty.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import RegionPicker from './RegionPicker.svelte';
  import Results from './Results.svelte';
  import { search } from '../lib/search.svelte.ts';

  let picker: HTMLInputElement;

  function onchange() {
    void search.forFile(picker.files?.[0]);
    picker.value = '';
  }
</script>

{#snippet choose(primary: boolean)}
  <button class={['button', { primary }]} onclick={() => picker.click()}>Choose a picture…</button>
{/snippet}

<input bind:this={picker} type="file" hidden {onchange} />
<Toolbar title="Search">
  {#if search.subject}
    <button class="button quiet" onclick={() => search.clear()}>Clear</button>
    {@render choose(false)}
  {/if}
</Toolbar>

<div class="body grow">
  {#if search.subject}
    <div class="subject">
      <RegionPicker subject={search.subject} region={search.region} onpick={(region) => search.within(region)} />
      <h2 class="one-line" title={search.subject.name}>{search.subject.name}</h2>
      <p class="muted">Drag a box over a part of the picture to search for that part alone.</p>
      {#if search.region}
        <button class="button" onclick={() => search.within(undefined)}>Search for the whole picture</button>
      {/if}
    </div>
  {/if}

  {#if search.failure}
    <Empty icon={ImageOff} title="This picture can’t be searched for" text={search.failure}>
      {#if !search.subject}{@render choose(true)}{/if}
    </Empty>
  {:else if search.busy}
    <Empty title="Searching" />
  {:else if search.matches?.length}
    <Results matches={search.matches} />
  {:else if search.matches}
    <Empty icon={SearchX} title="Nothing like it" text="No other photo in your folders looks like this one." />
  {:else}
    <Empty
      icon={ScanSearch}
      title="Search with a picture"
      text="Drop or paste any picture, even a screenshot or a crop, to find the original and photos that look like it."
    >
      {@render choose(true)}
    </Empty>
  {/if}
</div>

<style>
  .body {
    display: flex;
  }

  .subject {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 6px;
    width: 34%;
    padding: var(--gutter);
    border-right: 1px solid var(--line);
  }

  h2,
  .subject .button {
    margin-top: 8px;
  }
</style>
