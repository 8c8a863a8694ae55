<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import { VList } from 'virtua/svelte';
  import Empty from '../components/Empty.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import type { Cleanup } from '../lib/api.ts';
  import { bytes, count } from '../lib/format.ts';
  import CleanupCard from './CleanupCard.svelte';
  import { empty, restorableTotal } from './cleanups.ts';

  let { cleanups }: { cleanups: Cleanup[] } = $props();

  const photos = $derived(restorableTotal(cleanups, 'photos'));
</script>

<Toolbar
  title="Recently Removed"
  subtitle={photos
    ? `${count(photos, 'file')} · ${bytes(restorableTotal(cleanups, 'bytes'))}, kept until you empty them`
    : ''}
>
  {#if photos}<button class="button" onclick={() => empty(cleanups)}>Empty all…</button>{/if}
</Toolbar>

{#if cleanups.length}
  <div class="grow">
    <VList data={cleanups} getKey={({ id }) => id}>
      {#snippet children(cleanup)}<CleanupCard {cleanup} />{/snippet}
    </VList>
  </div>
{:else}
  <Empty
    icon={Trash}
    title="Nothing has been removed"
    text="Files that you remove wait here until you empty them, and can be restored to where they were."
  />
{/if}
