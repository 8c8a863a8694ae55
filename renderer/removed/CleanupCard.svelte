<script lang="ts">
  import ImageIcon from '@lucide/svelte/icons/image';
  import { VList } from 'virtua/svelte';
  import Thumbnail from '../components/Thumbnail.svelte';
  import { api, type Cleanup } from '../lib/api.ts';
  import { bytes, count, minute, nameOf } from '../lib/format.ts';
  import { restore } from '../lib/history.svelte.ts';
  import { paged } from '../lib/live.svelte.ts';
  import { indices } from '../lib/numbers.ts';
  import { empty, fatesOf } from './cleanups.ts';

  let { cleanup }: { cleanup: Cleanup } = $props();

  const fileAt = paged((range) => api.removal.files(cleanup.id, range));
  let busy = $state(false);

  async function during(work: Promise<void>) {
    busy = true;
    await work.finally(() => (busy = false));
  }
</script>

<section class="panel" aria-label="Clean-up of {minute(cleanup.at)}">
  <div class="row heading">
    <h2>{minute(cleanup.at)}</h2>
    <p class="muted grow">{count(cleanup.photos, 'file')} · {bytes(cleanup.bytes)}</p>
    {#each fatesOf(cleanup) as fate (fate)}<span class="chip">{fate}</span>{/each}
    {#if cleanup.state === 'restorable'}
      <button class="button quiet" disabled={busy} onclick={() => during(empty([cleanup]))}>Empty…</button>
      <button class="button" disabled={busy} onclick={() => during(restore(cleanup.id))}>Restore</button>
    {/if}
  </div>
  {#if cleanup.state === 'restorable'}
    <div class="files">
      <VList data={indices(cleanup.photos)} itemSize={128} horizontal role="group" aria-label="Files" tabindex={0}>
        {#snippet children(index)}
          {const file = $derived(fileAt(index))}
          <div class="file" title={file?.path}>
            <div class="picture muted">
              <ImageIcon size={22} strokeWidth={1.5} />
              {#if file?.contentId}<Thumbnail contentId={file.contentId} />{/if}
            </div>
            <p class="one-line muted">{file && nameOf(file.path)}</p>
          </div>
        {/snippet}
      </VList>
    </div>
  {/if}
</section>

<style>
  section {
    margin: 16px var(--gutter) 0;
    padding: 0 16px;
  }

  .heading {
    flex-wrap: wrap;
    min-height: 54px;
  }

  h2 {
    font-size: 14px;
  }

  .files {
    height: 128px;
  }

  .file {
    width: 128px;
    padding-right: 8px;
    font-size: 11.5px;
  }

  .picture {
    position: relative;
    display: grid;
    place-items: center;
    height: 90px;
    margin-bottom: 4px;
    border-radius: 6px;
    background: var(--well);

    :global(img) {
      position: absolute;
    }
  }
</style>
