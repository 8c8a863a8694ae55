<!-- Asks which value is right, where a copy's tag and its keeper's conflict. -->
<script lang="ts">
  import { VList } from 'virtua/svelte';
  import { conflictValueWords } from '../../core/model/merge.ts';
  import { lossWords } from '../../core/model/reasons/losses.ts';
  import { count, nameOf } from '../lib/format.ts';
  import type { Merging } from './merging.svelte.ts';

  let { merging }: { merging: Merging } = $props();

  const ROW_HEIGHT = 34;
  const MOST_ROWS = 2.5;
</script>

<section aria-label="Conflicts">
  <div class="row">
    <strong class="grow">{count(merging.questions.length, 'conflict')}: choose the value to keep</strong>
    <button class="button quiet" onclick={() => merging.prefer('keeper')}>All the keepers’</button>
    <button class="button quiet" onclick={() => merging.prefer('copy')}>All the copies’</button>
  </div>
  <div style:height="{ROW_HEIGHT * Math.min(MOST_ROWS, merging.questions.length)}px">
    <VList data={merging.questions} itemSize={ROW_HEIGHT} getKey={({ key }) => key}>
      {#snippet children(question)}
        {const { keeper, kind, keeperValue, copyValues, key } = $derived(question)}
        <label class="row" style:height="{ROW_HEIGHT}px" title={keeper}>
          <span class="grow one-line">{nameOf(keeper)} <span class="muted">· {lossWords([{ code: kind }])}</span></span>
          <select
            class="field"
            value={merging.answers.get(key) ?? ''}
            onchange={({ currentTarget }) => merging.answer(question, currentTarget.value)}
          >
            <option value="">Not settled: the copy stays</option>
            {#if keeperValue}<option value={keeperValue}>Keeper: {conflictValueWords(kind, keeperValue)}</option>{/if}
            {#each copyValues as value (value)}<option {value}>Copy: {conflictValueWords(kind, value)}</option>{/each}
          </select>
        </label>
      {/snippet}
    </VList>
  </div>
</section>

<style>
  section {
    flex: none;
  }

  select {
    flex: none;
    width: 50%;
    text-overflow: ellipsis;
  }
</style>
