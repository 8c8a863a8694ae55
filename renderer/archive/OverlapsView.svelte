<!-- The folders that lie wholly or mostly in another. -->
<script lang="ts">
  import Folders from '@lucide/svelte/icons/folders';
  import { VList } from 'virtua/svelte';
  import { overlapWords } from '../../core/model/reasons/checks.ts';
  import Empty from '../components/Empty.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import { api, type Overlap } from '../lib/api.ts';
  import { cleaning } from '../lib/cleaning.svelte.ts';
  import { bytes, count, number, trail } from '../lib/format.ts';
  import { library } from '../lib/library.svelte.ts';
  import { checking } from './checking.svelte.ts';
  import LeftOver from './LeftOver.svelte';

  let overlaps = $state.raw<Overlap[]>();
  let leftOverOf = $state.raw<Overlap>();

  // It goes through the whole library, so it waits for a scan to end and doesn't follow its every step.
  let asked: number | undefined;
  $effect(() => {
    const { version, scanning } = library;
    if (asked === version || (scanning && asked !== undefined)) return;
    asked = version;
    void api.overlaps.list().then((list) => asked === version && (overlaps = list));
  });

  const named = (folder: string): string => trail(folder, library.folderNames);
</script>

<Toolbar
  title="Folder overlaps"
  subtitle={overlaps?.length ? `${count(overlaps.length, 'folder')} wholly or mostly in another` : ''}
/>

{#if !overlaps}
  <Empty title="Comparing your folders" />
{:else if overlaps.length === 0}
  <Empty
    icon={Folders}
    title="No folder lies in another"
    text="A folder is listed here when another holds more than half of its photos and videos."
  />
{:else}
  <div class="grow">
    <VList data={overlaps} getKey={({ folder }) => folder}>
      {#snippet children(overlap)}
        {const left = $derived(overlap.files - overlap.covered + overlap.others)}
        <section class="row" aria-label={named(overlap.folder)}>
          <div class="grow">
            <p title={overlap.folder}>
              <strong>{named(overlap.folder)}</strong>: {overlapWords(overlap, named(overlap.in))}
            </p>
            <div class="row muted share">
              <progress aria-label="Share that is held" value={overlap.covered} max={overlap.files}></progress>
              {bytes(overlap.bytes)}
            </div>
          </div>
          {#if left}<button class="button quiet" onclick={() => (leftOverOf = overlap)}>
              {number(left)} left over
            </button>{/if}
          <button class="button quiet" title="Is it safe to erase?" onclick={() => checking.check(overlap.folder)}>
            Check
          </button>
          <button class="button" onclick={() => (cleaning.scope = { from: overlap.folder })}>Clear…</button>
        </section>
      {/snippet}
    </VList>
  </div>
{/if}

{#if leftOverOf}<LeftOver overlap={leftOverOf} {named} onclose={() => (leftOverOf = undefined)} />{/if}

<style>
  section {
    margin: 0 var(--gutter);
    padding: 12px 0;
    border-bottom: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  .share {
    margin-top: 4px;
    font-size: 12px;

    progress {
      width: 140px;
    }
  }
</style>
