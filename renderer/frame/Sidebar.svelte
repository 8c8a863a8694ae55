<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import FileWarning from '@lucide/svelte/icons/file-warning';
  import FolderCheck from '@lucide/svelte/icons/folder-check';
  import Folders from '@lucide/svelte/icons/folders';
  import Images from '@lucide/svelte/icons/images';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Layers from '@lucide/svelte/icons/layers';
  import Plus from '@lucide/svelte/icons/plus';
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import Settings from '@lucide/svelte/icons/settings';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { LucideIcon } from '@lucide/svelte';
  import CommandButton from '../components/CommandButton.svelte';
  import type { Overview } from '../lib/api.ts';
  import { shortcuts } from '../lib/commands.ts';
  import { number } from '../lib/format.ts';
  import { library } from '../lib/library.svelte.ts';
  import { navigation, type View } from '../lib/navigation.svelte.ts';
  import { restorableTotal } from '../removed/cleanups.ts';
  import FolderRow from './FolderRow.svelte';
  import ScanStatus from './ScanStatus.svelte';

  let { overview }: { overview: Overview } = $props();
</script>

{#snippet link(view: View, Icon: LucideIcon, count = 0)}
  <button
    class="row link"
    aria-current={navigation.view === view ? 'page' : undefined}
    onclick={() => (navigation.view = view)}
  >
    <Icon size={16} />
    <span class="grow one-line">{shortcuts[view].label}</span>
    {#if count}<span class="muted count">{number(count)}</span>{/if}
  </button>
{/snippet}

<nav aria-label="Library">
  <h2 class="row muted">Review</h2>
  {@render link('duplicates', Copy, overview.totals.groups.duplicates)}
  {@render link('similar', Layers, overview.totals.groups.similar)}
  {@render link('overlaps', Folders)}
  {@render link('check', FolderCheck)}

  <h2 class="row muted">Library</h2>
  {@render link('photos', Images, overview.counts.photos)}
  {@render link('search', ScanSearch)}
  {@render link('skipped', FileWarning, overview.counts.skipped)}
  {@render link('removed', Trash, restorableTotal(overview.cleanups, 'photos'))}

  <div class="row folders">
    <h2 class="row muted">Folders</h2>
    <span class="add"><CommandButton icon={Plus} command="addFolders" /></span>
  </div>
  <ul class="grow">
    {#each overview.folders as folder (folder.path)}<FolderRow {folder} />{/each}
  </ul>

  {#if library.scanning || library.progress.paused}<ScanStatus progress={library.progress} />{/if}
  <div class="row foot">
    {@render link('settings', Settings)}
    <CommandButton icon={Keyboard} command="shortcuts" />
  </div>
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 1px;
    width: 232px;
    padding: 4px 10px 12px;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }

  h2 {
    flex: none;
    height: 40px;
    padding: 14px 10px 0;
    font-size: 11.5px;
  }

  .folders {
    justify-content: space-between;
  }

  .add {
    margin-top: 10px;
  }

  ul {
    overflow-y: auto;
  }

  .link {
    flex: none;
    gap: 10px;
    height: 32px;
    padding: 0 10px;
    border-radius: 7px;

    &:hover {
      background: var(--hover);
    }

    &[aria-current] {
      background: light-dark(#e3e3e6, #39393e);
      font-weight: 500;
    }

    :global(svg) {
      color: var(--accent);
    }
  }

  .count {
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }

  .foot .link {
    flex: 1;
  }

  /* Leaves room for some folders above a running scan. */
  @media (height < 720px) {
    h2 {
      height: 32px;
      padding-top: 8px;
    }

    .add {
      margin-top: 2px;
    }

    .link {
      height: 28px;
    }
  }
</style>
