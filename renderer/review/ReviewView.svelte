<!-- Duplicates, and Similar shots. -->
<script lang="ts">
  import ArrowDownWideNarrow from '@lucide/svelte/icons/arrow-down-wide-narrow';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Download from '@lucide/svelte/icons/download';
  import Images from '@lucide/svelte/icons/images';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import Unplug from '@lucide/svelte/icons/unplug';
  import { onDestroy, untrack } from 'svelte';
  import Compare from './Compare.svelte';
  import Empty from '../components/Empty.svelte';
  import IconButton from '../components/IconButton.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import type { Overview } from '../lib/api.ts';
  import { run, shortcuts, useCommands } from '../lib/commands.ts';
  import { count, number } from '../lib/format.ts';
  import { library } from '../lib/library.svelte.ts';
  import { commandItems, showMenu } from '../lib/menu.ts';
  import ActionBar from './ActionBar.svelte';
  import { reviewCommands } from './commands.ts';
  import Filters from './Filters.svelte';
  import GroupList from './GroupList.svelte';
  import type { Review } from './review.svelte.ts';

  let { review, overview }: { review: Review; overview: Overview } = $props();

  const { kind, sort } = $derived(review.filter);
  const filtered = $derived(Boolean(review.filter.name || review.filter.relation || review.filter.folder));
  const total = $derived(overview.totals.groups[kind]);
  const things = $derived(kind === 'duplicates' ? 'duplicates' : 'similar shots');
  const { photos, offline } = $derived(overview.counts);

  useCommands(reviewCommands(untrack(() => review)));
  onDestroy(() => (review.comparing = false));

  $effect(() => {
    void library.version;
    void review.load(review.filter);
  });

  const exports = { exportCsv: () => run('exportCsv'), exportJson: () => run('exportJson') };
</script>

<Toolbar
  title={shortcuts[kind].label}
  subtitle={total ? `${filtered ? `${number(review.ids?.length ?? 0)} of ` : ''}${count(total, 'group')}` : ''}
>
  <Filters filter={review.filter} folders={overview.folders} onchange={(filter) => (review.filter = filter)} />
  <IconButton
    icon={Download}
    label="Export"
    aria-haspopup="menu"
    onclick={(event) => showMenu(event, commandItems(exports, 'exportCsv', 'exportJson'))}
  />
</Toolbar>

{#if !review.ids}
  <div class="grow"></div>
{:else if review.ids.length}
  <GroupList {review} ids={review.ids} />
  {#if review.unsorted}
    <button class="button resort" onclick={() => review.load(review.filter, true)}>
      <ArrowDownWideNarrow size={14} /> New groups are at the end · Sort again
    </button>
  {/if}
{:else if filtered}
  <Empty icon={ListFilter} title="No group matches" text="None of your {things} fits this filter.">
    <button class="button" onclick={() => (review.filter = { kind, sort })}>Clear filter</button>
  </Empty>
{:else if library.scanning}
  <Empty title="Looking for {things}" text="Groups appear here as they are found, and you can start on them at once." />
{:else if photos === 0}
  <Empty icon={Images} title="No photos yet" text="Twinlens found none in your folders.">
    <button class="button" onclick={() => run('addFolders')}>Add folders…</button>
  </Empty>
{:else if offline >= photos}
  <Empty icon={Unplug} title="Your photos are offline" text="Connect their drive, and Twinlens carries on by itself." />
{:else}
  <Empty
    icon={CircleCheck}
    title="No {things}"
    text="Twinlens has looked at {count(photos, 'photo')}, and keeps watching your folders for new ones."
  />
{/if}
<ActionBar totals={overview.totals} />

{#if review.comparing}<Compare {review} />{/if}

<style>
  .resort {
    position: absolute;
    right: var(--gutter);
    bottom: 68px;
    border: 0;
    border-radius: 15px;
    box-shadow: var(--shadow);
  }
</style>
