<script lang="ts">
  import { FORMAT_NAMES } from '../../core/model/picture.ts';
  import FilterMenu from '../components/FilterMenu.svelte';
  import FolderFilter from '../components/FolderFilter.svelte';
  import type { Listing, PhotoFilter } from '../lib/api.ts';

  let { filter = $bindable(), choices }: { filter: PhotoFilter; choices: Listing['choices'] } = $props();

  const cameras = $derived(choices.cameras.map((value) => ({ value, label: value })));
  const formats = $derived(choices.formats.map((value) => ({ value, label: FORMAT_NAMES[value] })));
  const set = (change: PhotoFilter) => (filter = { ...filter, ...change });
</script>

{#snippet day(end: 'from' | 'to', label: string)}
  <input
    class={['field', { muted: !filter[end] }]}
    type="date"
    max="9999-12-31"
    aria-label={label}
    title={label}
    bind:value={() => filter[end] ?? '', (value) => set({ [end]: value || undefined })}
  />
{/snippet}

<div class="row filters" role="group" aria-label="Filters">
  <FolderFilter value={filter.folder} onchange={(folder) => set({ folder })} />
  <FilterMenu
    label="Camera"
    all="All cameras"
    options={cameras}
    value={filter.camera}
    onchange={(camera) => set({ camera })}
  />
  <FilterMenu
    label="Kind"
    all="All kinds"
    options={formats}
    value={filter.format}
    onchange={(format) => set({ format })}
  />
  <span class="row dates">
    {@render day('from', 'From this day')} <span class="muted">to</span>
    {@render day('to', 'To this day')}
  </span>
  <button
    class="button quiet"
    title="Show one file for each capture"
    aria-pressed={Boolean(filter.onePerCapture)}
    onclick={() => set({ onePerCapture: !filter.onePerCapture })}
  >
    Hide copies
  </button>
</div>

<style>
  .filters {
    flex: none;
    gap: 6px;
    height: 46px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  .dates {
    flex: none;
    gap: 4px;
  }

  input {
    width: 114px;
    padding: 0 4px 0 7px;
    font-size: 12px;

    &::-webkit-calendar-picker-indicator {
      margin: 0;
    }
  }

  button {
    margin-left: auto;
  }
</style>
