<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import CheckView from './archive/CheckView.svelte';
  import OverlapsView from './archive/OverlapsView.svelte';
  import Empty from './components/Empty.svelte';
  import Notice from './components/Notice.svelte';
  import QuestionDialog from './components/QuestionDialog.svelte';
  import DropZone from './frame/DropZone.svelte';
  import ShortcutSheet from './components/ShortcutSheet.svelte';
  import Sidebar from './frame/Sidebar.svelte';
  import Welcome from './frame/Welcome.svelte';
  import { api, bridge } from './lib/api.ts';
  import { cleaning, scopeOf } from './lib/cleaning.svelte.ts';
  import { useCommands } from './lib/commands.ts';
  import { nameOf } from './lib/format.ts';
  import { history } from './lib/history.svelte.ts';
  import { library } from './lib/library.svelte.ts';
  import { navigation, VIEWS } from './lib/navigation.svelte.ts';
  import { notices } from './lib/notices.svelte.ts';
  import PhotosView from './photos/PhotosView.svelte';
  import CleanDialog from './removed/CleanDialog.svelte';
  import RemovedView from './removed/RemovedView.svelte';
  import { showUndone } from './review/decisions.ts';
  import { reviews } from './review/review.svelte.ts';
  import ReviewView from './review/ReviewView.svelte';
  import SearchView from './search/SearchView.svelte';
  import SettingsView from './settings/SettingsView.svelte';
  import SkippedView from './skipped/SkippedView.svelte';

  let sheet = $state<'shortcuts'>();
  const overview = $derived(library.overview);
  const firstRun = $derived(overview?.folders.length === 0 && navigation.view === 'duplicates');

  /** In a list of groups, a command is about those that it shows. Anywhere else, about all. */
  const shownFilter = $derived.by(() => {
    const { view } = navigation;
    return view === 'duplicates' || view === 'similar' ? reviews[view].filter : undefined;
  });

  const fail = (text: string) => notices.show({ text, failed: true });
  bridge.onEvent((event) => event.type === 'error' && fail(event.message));

  history.show = showUndone;

  async function exportGroups(format: 'csv' | 'json') {
    const file = await api.desktop.exportGroups(format, shownFilter);
    if (file) notices.show({ text: `Exported to ${nameOf(file)}` });
  }

  useCommands({
    ...Object.fromEntries(VIEWS.map((view) => [view, () => (navigation.view = view)])),
    addFolders: () => api.desktop.addFolders(),
    undo: () => history.undo(),
    clean: () => (cleaning.scope = shownFilter ? scopeOf(shownFilter) : {}),
    shortcuts: () => (sheet = 'shortcuts'),
    exportCsv: () => exportGroups('csv'),
    exportJson: () => exportGroups('json'),
  });
</script>

<!-- Any action that fails, anywhere, tells the user why. -->
<svelte:window onunhandledrejection={({ reason }) => fail(reason?.message ?? String(reason))} />

<div class="app">
  {#if library.failure}
    <main>
      <Empty icon={TriangleAlert} title="Your library could not be opened" text={library.failure}>
        <button class="button" onclick={() => api.desktop.revealLog()}>Show log file</button>
      </Empty>
    </main>
  {:else if firstRun && !overview?.cleanups.length}
    <main><Welcome /></main>
  {:else if overview}
    <Sidebar {overview} />
    <main>
      {#if firstRun}
        <Welcome />
      {:else if navigation.view === 'duplicates' || navigation.view === 'similar'}
        {#key navigation.view}<ReviewView review={reviews[navigation.view]} {overview} />{/key}
      {:else if navigation.view === 'photos'}
        <PhotosView />
      {:else if navigation.view === 'search'}
        <SearchView />
      {:else if navigation.view === 'skipped'}
        <SkippedView total={overview.counts.skipped} />
      {:else if navigation.view === 'check'}
        <CheckView {overview} />
      {:else if navigation.view === 'overlaps'}
        <OverlapsView />
      {:else if navigation.view === 'removed'}
        <RemovedView cleanups={overview.cleanups} />
      {:else}
        <SettingsView />
      {/if}
    </main>
  {/if}
</div>

<DropZone />
<Notice />
{#if sheet === 'shortcuts'}<ShortcutSheet onclose={() => (sheet = undefined)} />{/if}
{#if cleaning.scope}<CleanDialog scope={cleaning.scope} onclose={() => (cleaning.scope = undefined)} />{/if}
{#if notices.question}<QuestionDialog question={notices.question} onanswer={notices.question.answer} />{/if}

<style>
  .app {
    display: flex;
    height: 100%;
  }

  main {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
</style>
