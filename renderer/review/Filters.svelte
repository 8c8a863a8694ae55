<script lang="ts">
  import { obstacleLabel } from '../../core/model/reasons/filters.ts';
  import FilterMenu from '../components/FilterMenu.svelte';
  import FolderFilter from '../components/FolderFilter.svelte';
  import NameFilter from '../components/NameFilter.svelte';
  import { api, type GroupFilter, type Relation, type SimilarShots } from '../lib/api.ts';
  import { tooltip } from '../lib/commands.ts';
  import { sentence } from '../lib/format.ts';
  import { library } from '../lib/library.svelte.ts';
  import { live } from '../lib/live.svelte.ts';
  import type { Review } from './review.svelte.ts';

  let { review }: { review: Review } = $props();

  const RELATIONS: { value: Relation; label: string }[] = [
    { value: 'identical', label: 'Identical files' },
    { value: 'copy', label: 'Copies' },
    { value: 'edit', label: 'Edits' },
  ];

  const { filter, ticks } = $derived(review);
  const obstacles = live(() => api.groups.obstacles(filter.kind));
  const reasons = $derived(obstacles.current?.map((one) => ({ value: one.code, label: sentence(obstacleLabel(one)) })));
  const settings = live(() => api.settings.get());

  const set = (change: Partial<GroupFilter>) => (review.filter = { ...filter, ...change });

  /** After a choice by mouse, the arrows belong to the photos again. */
  function chosen({ currentTarget: menu }: { currentTarget: HTMLSelectElement }): string {
    if (menu.matches(':hover')) menu.blur();
    return menu.value;
  }

  async function regroup(similarShots: SimilarShots) {
    await api.settings.update({ similarShots });
    await library.refresh();
    await review.load(review.filter, true);
  }
</script>

<div class="row filters">
  <input
    type="checkbox"
    aria-label="Tick all groups"
    title={tooltip('tickAll')}
    disabled={!review.ids?.length}
    checked={ticks.all}
    indeterminate={ticks.ids.length > 0 && !ticks.all}
    onchange={() => ticks.toggleAll()}
  />
  <NameFilter value={filter.name} onchange={(name) => set({ name })} />
  {#if filter.kind === 'duplicates'}
    <FilterMenu
      label="Relation"
      all="All kinds"
      options={RELATIONS}
      value={filter.relation}
      onchange={(relation) => set({ relation })}
    />
  {:else}
    <select
      class="field"
      aria-label="Group by"
      title="How alike the shots of a group are"
      value={settings.current?.similarShots}
      onchange={(event) => regroup(chosen(event) as SimilarShots)}
    >
      <option value="bursts">Bursts only</option>
      <option value="retakes">Bursts and retakes</option>
      <option value="scene">Same scene</option>
    </select>
  {/if}
  {#if filter.kind === 'duplicates' || reasons?.length || filter.kept}
    <FilterMenu
      label="Why a file is kept"
      all="Kept or not"
      options={reasons}
      value={filter.kept}
      onchange={(kept) => set({ kept })}
    />
  {/if}
  <FolderFilter value={filter.folder} onchange={(folder) => set({ folder })} />
  <select
    class="field sort"
    aria-label="Sort by"
    value={filter.sort}
    onchange={(event) => set({ sort: chosen(event) as GroupFilter['sort'] })}
  >
    <option value="gain">Most space first</option>
    <option value="date">Newest first</option>
  </select>
</div>

<style>
  .filters {
    flex: none;
    height: 44px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);

    & > :global([type='search']) {
      min-width: 116px;
    }
  }

  input {
    flex: none;
    width: 15px;
    height: 15px;
    margin: 0 4px 0 0;
  }

  select {
    flex: none;
  }

  .sort {
    margin-left: auto;
  }
</style>
