<script lang="ts">
  import type { Folder, GroupFilter } from '../lib/api.ts';
  import { useCommands } from '../lib/commands.ts';
  import { nameOf } from '../lib/format.ts';

  let { filter, folders, onchange }: { filter: GroupFilter; folders: Folder[]; onchange(to: GroupFilter): void } =
    $props();

  let nameField: HTMLInputElement;
  useCommands({ filter: () => nameField.select() });

  /** Hands the keys back to the photos once a choice is made. */
  function set(key: keyof GroupFilter) {
    return ({ currentTarget: control }: { currentTarget: HTMLSelectElement | HTMLInputElement }) => {
      onchange({ ...filter, [key]: control.value || undefined });
      if (control !== nameField && control.matches(':hover')) control.blur();
    };
  }
</script>

<input
  bind:this={nameField}
  class="field"
  type="search"
  placeholder="Filter by name"
  aria-label="Filter by name"
  value={filter.name ?? ''}
  oninput={set('name')}
  onkeydown={({ key }) => (key === 'Enter' || key === 'ArrowDown') && nameField.blur()}
/>
{#if filter.kind === 'duplicates'}
  <select class="field" aria-label="Relation" value={filter.relation ?? ''} onchange={set('relation')}>
    <option value="">All kinds</option>
    <option value="identical">Identical files</option>
    <option value="copy">Copies</option>
    <option value="edit">Edits</option>
  </select>
{/if}
<select class="field" aria-label="Folder" value={filter.folder ?? ''} onchange={set('folder')}>
  <option value="">All folders</option>
  {#each folders as { path } (path)}<option value={path} title={path}>{nameOf(path)}</option>{/each}
</select>
<select class="field" aria-label="Sort by" value={filter.sort} onchange={set('sort')}>
  <option value="gain">Most space first</option>
  <option value="date">Newest first</option>
</select>

<style>
  input {
    flex: 0 8 170px;
  }

  select {
    flex: none;
    max-width: 150px;
  }
</style>
