<!-- The answer in one sentence, and then the files by status. -->
<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { STATUSES } from '../../core/model/archive.ts';
  import { checkAnswer, checkWords } from '../../core/model/reasons/checks.ts';
  import Segmented from '../components/Segmented.svelte';
  import { api, type CheckSummary, type Overview, type Status } from '../lib/api.ts';
  import { minute, nameOf, number, sentence } from '../lib/format.ts';
  import { paged } from '../lib/live.svelte.ts';
  import CheckCompare from './CheckCompare.svelte';
  import { STATUS_WORDS } from './checking.svelte.ts';
  import FileGrid from './FileGrid.svelte';
  import ImportDialog from './ImportDialog.svelte';

  let { check, overview }: { check: CheckSummary; overview: Overview } = $props();

  const { counts, safe } = $derived(check);
  const present = $derived(STATUSES.filter((status) => counts[status] > 0));
  let chosen = $state<Status>();
  const status = $derived(chosen ?? present[0]);
  const fileAt = $derived.by(() => {
    const shown = status;
    return paged(async (range) => (await api.archive.shownFiles(shown, range)).items);
  });
  let comparing = $state<number>();
  let importing = $state(false);
</script>

<section class={['row answer', { safe }]} aria-label="Answer">
  {#if safe}<CircleCheck size={22} />{:else}<TriangleAlert size={22} />{/if}
  <div class="grow">
    <h2>{checkAnswer(check, nameOf(check.folder))}</h2>
    <p>Checked {minute(check.at)}</p>
  </div>
  {#if counts.new + counts.better + counts.version > 0}
    <button class="button primary" onclick={() => (importing = true)}>Copy in what is missing…</button>
  {/if}
</section>

{#if status}
  <div class="statuses">
    <Segmented
      label="Status"
      value={status}
      options={present.map((value) => ({ value, label: `${STATUS_WORDS[value].label} ${number(counts[value])}` }))}
      onchange={(value) => (chosen = value)}
    />
    <p class="muted">{STATUS_WORDS[status].meaning}</p>
  </div>
  {#key status}
    <FileGrid
      label={STATUS_WORDS[status].label}
      total={counts[status]}
      {fileAt}
      noteOf={({ reason }) =>
        /^(absent|same-bytes|lesser-copy|another-edit)$/.test(reason.code) ? undefined : sentence(checkWords(reason))}
      actionOf={({ photo, counterpart }) => photo && (counterpart ? 'Compare' : 'View')}
      onopen={(index) => (comparing = index)}
    />
  {/key}
  {#if comparing !== undefined}
    <CheckCompare {fileAt} total={counts[status]} bind:index={comparing} onclose={() => (comparing = undefined)} />
  {/if}
{/if}

{#if importing}<ImportDialog folder={check.folder} {overview} onclose={() => (importing = false)} />{/if}

<style>
  .answer {
    flex: none;
    gap: 12px;
    margin: 16px var(--gutter) 0;
    padding: 12px 16px;
    border-radius: 10px;
    background: var(--notice-soft);
    color: var(--notice);

    &.safe {
      background: var(--good-soft);
      color: var(--good);
    }

    p {
      font-size: 12px;
    }
  }

  h2 {
    font-size: 15px;
    overflow-wrap: anywhere;
  }

  .statuses {
    display: grid;
    flex: none;
    justify-items: start;
    gap: 8px;
    padding: 14px var(--gutter) 8px;
  }
</style>
