<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import X from '@lucide/svelte/icons/x';
  import CommandButton from '../components/CommandButton.svelte';
  import { api, type Command, type Totals } from '../lib/api.ts';
  import { isPart, partWords, scopeOf } from '../lib/cleaning.svelte.ts';
  import { keyCaps, run, tooltip } from '../lib/commands.ts';
  import { bytes, count } from '../lib/format.ts';
  import { history } from '../lib/history.svelte.ts';
  import { LiveMap } from '../lib/live.svelte.ts';
  import type { Review } from './review.svelte.ts';

  let { review, totals }: { review: Review; totals: Totals } = $props();

  const similar = $derived(review.filter.kind === 'similar');
  const hints: [Command, string][] = $derived([
    ['keep', 'Keep'],
    ['remove', similar ? 'Reject' : 'Remove'],
    ['accept', 'Accept'],
    ['enlarge', 'Compare'],
    ['shortcuts', 'All keys'],
  ]);
  const bulk: [Command, string][] = $derived([
    ['keepAll', 'Keep all'],
    similar ? ['keepSharpest', 'Keep the sharpest'] : ['preferFolder', 'Prefer a folder…'],
    ['startOver', 'Start over'],
    ['accept', 'Accept the suggestions'],
  ]);
  const undo = $derived(`Undo ${history.last?.name ?? ''}`);

  const counts = new LiveMap((json: string) => api.removal.count(JSON.parse(json)), 1);
  const scope = $derived(scopeOf(review.filter));
  const marked = $derived(isPart(scope) ? counts.get(JSON.stringify(scope)) : totals.marked);
  const mergeCounts = new LiveMap((json: string) => api.removal.countMergeable(JSON.parse(json)), 1);
  const mergeable = $derived(marked === 0 ? mergeCounts.get(JSON.stringify(scope)) : 0);
  const remove = $derived.by(() => {
    if (mergeable) return `Merge ${count(mergeable, 'file')}…`;
    if (!totals.marked) return 'Nothing is marked';
    if (!isPart(scope)) return `Remove ${count(totals.marked, 'file')} (${bytes(totals.gain)})…`;
    return marked === undefined ? 'Remove…' : marked ? `Remove ${partWords(marked, scope)}…` : 'Nothing here is marked';
  });
</script>

<footer class="row">
  {#if review.ticks.ids.length}
    <CommandButton icon={X} command="untick" />
    <strong class="grow one-line" role="status">{count(review.ticks.ids.length, 'group')} ticked</strong>
    {#each bulk as [command, label] (command)}
      <button
        class={['button', { primary: command === 'accept' }]}
        title={tooltip(command)}
        onclick={() => run(command)}
      >
        {label}
      </button>
    {/each}
  {:else}
    <ul class="row muted grow">
      {#each hints as [command, label] (command)}<li class="row"><kbd>{keyCaps(command)[0]}</kbd>{label}</li>{/each}
    </ul>
    <button class="button undo" title={undo} disabled={!history.last} onclick={() => run('undo')}>
      <Undo size={14} /> <span class="one-line">{undo}</span>
    </button>
    <button
      class="button primary remove"
      title={remove}
      disabled={marked === 0 && !mergeable}
      onclick={() => run('clean')}
    >
      <Trash size={14} />
      <span class="one-line">{remove}</span>
    </button>
  {/if}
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

  .remove {
    max-width: 60%;
  }

  .undo {
    max-width: 36%;
  }
</style>
