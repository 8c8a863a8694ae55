<script lang="ts">
  import ImageOff from '@lucide/svelte/icons/image-off';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { untrack } from 'svelte';
  import Empty from '../components/Empty.svelte';
  import Name from '../components/Name.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import { library } from '../lib/library.svelte.ts';
  import { search } from '../lib/search.svelte.ts';
  import RegionPicker from './RegionPicker.svelte';
  import Results from './Results.svelte';

  let picker: HTMLInputElement;

  $effect(() => {
    void [library.version, search.busy];
    untrack(() => void search.refresh());
  });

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
      <h2><Name path={search.subject.name} /></h2>
      <RegionPicker subject={search.subject} region={search.region} onpick={(region) => search.within(region)} />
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
    gap: 10px;
    width: 34%;
    padding: 22px var(--gutter);
    border-right: 1px solid var(--line);
  }

  h2 {
    font-size: 15px;
  }
</style>
