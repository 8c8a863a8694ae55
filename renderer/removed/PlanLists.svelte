<script lang="ts">
  import { lossWords } from '../../core/model/reasons/losses.ts';
  import FileList from '../components/FileList.svelte';
  import Path from '../components/Path.svelte';
  import Segmented from '../components/Segmented.svelte';
  import type { Plan } from '../lib/api.ts';
  import { bytes, count, nameOf, number } from '../lib/format.ts';

  let { plan, link, removeFolders }: { plan: Plan; link: boolean; removeFolders: boolean } = $props();

  const lists = $derived(
    [
      { value: 'going', size: plan.files.length, label: `${number(plan.files.length)} to remove` },
      { value: 'staying', size: plan.refused.length, label: `${number(plan.refused.length)} that cannot go` },
      {
        value: 'folders',
        size: plan.emptiedFolders.length,
        label: `${count(plan.emptiedFolders.length, 'folder')} left empty`,
      },
    ].filter(({ size }) => size > 0),
  );
  const merged = $derived(new Map(plan.merged?.map(({ from, fields }) => [from, fields.map((code) => ({ code }))])));
  let shown = $derived(lists[0]?.value);
</script>

{#if lists.length > 1}
  <div><Segmented label="Show" value={shown} options={lists} small onchange={(value) => (shown = value)} /></div>
{/if}
{#if shown === 'going'}
  <FileList label="Files to remove" files={plan.files}>
    {#snippet note(file)}
      <span class="stays">{link && file.identical ? 'Link to:' : 'Stays:'}</span>
      <span class="grow"><Path path={file.stays} /></span>
      {const carried = $derived(merged.get(file.path))}
      {#if carried}<span class="fixed" title={`Its sidecar gains ${lossWords(carried)}`}>gets its tags ·</span>{/if}
      {#if file.companions.length}
        <span class="fixed" title={file.companions.map(nameOf).join('\n')}>
          with {count(file.companions.length, 'companion')} ·
        </span>
      {/if}
      <span class="fixed">{bytes(file.bytes)}</span>
    {/snippet}
  </FileList>
{:else if shown === 'staying'}
  <FileList label="Files that stay" files={plan.refused}>
    {#snippet note({ reason })}{reason}{/snippet}
  </FileList>
{:else if shown === 'folders'}
  <FileList label="Folders left empty" files={plan.emptiedFolders.map((path) => ({ path }))}>
    {#snippet note()}{removeFolders ? 'Is removed, and comes back with Undo' : 'Stays, empty'}{/snippet}
  </FileList>
{/if}

<style>
  .stays {
    color: var(--good);
  }

  .stays,
  .fixed {
    flex: none;
  }
</style>
