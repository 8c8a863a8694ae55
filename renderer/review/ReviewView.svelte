<!-- Duplicates, and Similar shots. -->
<script lang="ts">
  import ArrowDownWideNarrow from '@lucide/svelte/icons/arrow-down-wide-narrow';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Download from '@lucide/svelte/icons/download';
  import Images from '@lucide/svelte/icons/images';
  import LayoutGrid from '@lucide/svelte/icons/layout-grid';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import Unplug from '@lucide/svelte/icons/unplug';
  import { onDestroy, untrack } from 'svelte';
  import CommandButton from '../components/CommandButton.svelte';
  import Empty from '../components/Empty.svelte';
  import IconButton from '../components/IconButton.svelte';
  import Segmented from '../components/Segmented.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import type { Overview } from '../lib/api.ts';
  import { run, shortcuts, useCommands } from '../lib/commands.ts';
  import { count, number } from '../lib/format.ts';
  import { library } from '../lib/library.svelte.ts';
  import { commandItems, showMenu } from '../lib/menu.ts';
  import ActionBar from './ActionBar.svelte';
  import { reviewCommands } from './commands.ts';
  import Compare from './Compare.svelte';
  import Filters from './Filters.svelte';
  import GroupList from './GroupList.svelte';
  import Lapsed from './Lapsed.svelte';
  import type { Review } from './review.svelte.ts';
  import Survey from './Survey.svelte';

  let { review, overview }: { review: Review; overview: Overview } = $props();

  const { kind, sort, status, ...ofFiles } = $derived(review.filter);
  const filtered = $derived(Object.values(ofFiles).some(Boolean));
  const total = $derived(overview.totals.groups[kind]);
  const shown = $derived(review.ids?.length ?? total);
  const things = $derived(kind === 'duplicates' ? 'duplicates' : 'similar shots');
  const { photos, offline } = $derived(overview.counts);

  useCommands({
    ...reviewCommands(untrack(() => review)),
    grid: () => (review.layout = review.layout === 'grid' ? 'rows' : 'grid'),
    tick: () => review.group && review.ticks.toggle(review.group.id),
    tickAll: () => review.ticks.toggleAll(),
    untick: () => review.ticks.set([]),
  });
  onDestroy(() => review.enlarge(undefined));

  $effect(() => {
    void library.version;
    void review.load(review.filter);
  });

  const exports = { exportCsv: () => run('exportCsv'), exportJson: () => run('exportJson') };
</script>

<Toolbar
  title={shortcuts[kind].label}
  subtitle={total ? `${filtered || shown !== total ? `${number(shown)} of ` : ''}${count(total, 'group')}` : ''}
>
  <Segmented
    label="Which groups"
    value={status ?? 'all'}
    options={[
      { value: 'to-do', label: 'To do' },
      { value: 'reviewed', label: 'Reviewed' },
      { value: 'all', label: 'All' },
    ]}
    onchange={(to) => (review.filter = { ...review.filter, status: to === 'all' ? undefined : to })}
  />
  <CommandButton icon={LayoutGrid} command="grid" aria-pressed={review.layout === 'grid'} />
  <IconButton
    icon={Download}
    label="Export"
    aria-haspopup="menu"
    onclick={(event) => showMenu(event, commandItems(exports, 'exportCsv', 'exportJson'))}
  />
</Toolbar>
<Filters {review} />
<Lapsed />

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
    <button class="button" onclick={() => (review.filter = { kind, sort, status })}>Clear filter</button>
  </Empty>
{:else if total && status}
  <Empty
    icon={CircleCheck}
    title={status === 'to-do' ? 'All reviewed' : 'Nothing is reviewed yet'}
    text="A group leaves the to-do list when you accept or decide it as a whole, and comes back when it changes."
  >
    <button class="button" onclick={() => (review.filter = { kind, sort })}>Show all groups</button>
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
<ActionBar {review} totals={overview.totals} />

{#if review.enlarged === 'compare'}<Compare {review} />{/if}
{#if review.enlarged === 'survey'}<Survey {review} />{/if}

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
