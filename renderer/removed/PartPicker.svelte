<!-- Narrows a clean-up to a part of the marked files. -->
<script lang="ts">
  import Segmented from '../components/Segmented.svelte';
  import { api, type CleanScope } from '../lib/api.ts';

  interface Props {
    scope: CleanScope;
    /** The part that the list's filter shows, if it has one. */
    filtered?: CleanScope;
  }

  let { scope = $bindable(), filtered }: Props = $props();

  async function choose(part: string) {
    const { only } = scope;
    if (part === 'all') scope = { only };
    else if (part === 'filter') scope = { ...filtered, only };
    else {
      const folder = await api.desktop.pickFolder('Clean up one folder', scope.folder);
      if (folder) scope = { only, folder };
    }
  }
</script>

<div class="row">
  {#if !scope.from}
    <Segmented
      label="Part"
      value={scope.filter ? 'filter' : scope.folder ? 'folder' : 'all'}
      options={[
        { value: 'all', label: 'All marked files' },
        ...(filtered ? [{ value: 'filter', label: 'Within the filter' }] : []),
        { value: 'folder', label: 'One folder…' },
      ]}
      onchange={choose}
    />
  {/if}
  <label class="row">
    <input
      type="checkbox"
      checked={Boolean(scope.only)}
      onchange={({ currentTarget }) => (scope = { ...scope, only: currentTarget.checked ? 'identical' : undefined })}
    />
    Only identical files
  </label>
</div>

<style>
  div {
    flex: none;
    gap: 24px;
  }
</style>
