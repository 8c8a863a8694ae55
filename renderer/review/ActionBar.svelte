<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import type { Command, Totals } from '../lib/api.ts';
  import { keyCaps, run } from '../lib/commands.ts';
  import { bytes, count } from '../lib/format.ts';
  import { history } from '../lib/history.svelte.ts';

  let { totals }: { totals: Totals } = $props();

  const HINTS: [Command, string][] = [
    ['keep', 'Keep'],
    ['remove', 'Remove'],
    ['enlarge', 'Compare'],
    ['shortcuts', 'All keys'],
  ];
</script>

<footer class="row">
  <ul class="row muted grow">
    {#each HINTS as [command, label] (command)}<li class="row"><kbd>{keyCaps(command)[0]}</kbd>{label}</li>{/each}
  </ul>
  <button class="button" disabled={!history.last} onclick={() => run('undo')}>
    <Undo size={14} /> Undo {history.last?.name}
  </button>
  <button class="button primary" disabled={!totals.marked} onclick={() => run('clean')}>
    <Trash size={14} />
    {totals.marked ? `Remove ${count(totals.marked, 'file')} (${bytes(totals.gain)})…` : 'Nothing is marked'}
  </button>
</footer>

<style>
  footer {
    flex: none;
    height: 54px;
    padding: 0 var(--gutter);
    border-top: 1px solid var(--line);
  }

  ul {
    flex-wrap: wrap;
    gap: 16px;
    height: 22px;
    overflow: hidden;
    font-size: 12px;
  }

  li {
    gap: 6px;
    height: 22px;
  }
</style>
