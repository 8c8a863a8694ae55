<!-- Shows what a clean-up will do, before it does it. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { untrack } from 'svelte';
  import Sheet from '../components/Sheet.svelte';
  import { api, type CleanScope, type Plan } from '../lib/api.ts';
  import { isPart, partWords } from '../lib/cleaning.svelte.ts';
  import { bytes, count } from '../lib/format.ts';
  import CleanProgress from './CleanProgress.svelte';
  import { clean } from './cleanups.ts';
  import MergeConflicts from './MergeConflicts.svelte';
  import { Merging } from './merging.svelte.ts';
  import PartPicker from './PartPicker.svelte';
  import PlanLists from './PlanLists.svelte';

  let { scope: opened, onclose }: { scope: CleanScope; onclose(): void } = $props();

  let scope = $state.raw(untrack(() => opened));
  let link = $state(false);
  let removeFolders = $state(false);
  const merging = new Merging();
  let answer = $state.raw<Plan | Error>();
  /** The options on offer follow the last plan, so that they stay in place while the next is made. */
  let lastPlan = $state.raw<Plan>();
  let moving = $state(false);
  const plan = $derived(answer instanceof Error ? undefined : answer);
  const going = $derived(plan?.files.length ?? 0);

  $effect(() => {
    answer = undefined;
    let isCurrent = true;
    api.removal.plan({ ...scope, link, ...merging.options }).then(
      (made) => isCurrent && show(made),
      (error: Error) => isCurrent && (answer = error),
    );
    return () => (isCurrent = false);
  });

  function show(made: Plan) {
    // With nothing else to remove, merging is what the dialog was opened for.
    if (!lastPlan && made.files.length + made.refused.length === 0 && made.mergeable > 0) merging.isOn = true;
    else answer = made;
    lastPlan = made;
    if (merging.isOn) merging.ask(made.conflicts);
  }

  const text = $derived.by(() => {
    if (!plan) return undefined;
    if (going) {
      const checks = scope.from
        ? 'Each is held outside this folder, and both are checked once more. Nothing else is touched.'
        : 'Each is checked once more, with the photo that stays for it, before it moves.';
      return `They move to Recently Removed, where you can restore them. Emptying it frees ${bytes(plan.bytes)}. ${checks}`;
    }
    if (plan.refused.length) return undefined;
    if (scope.from) return 'No file of this folder is safely held outside it.';
    return isPart(scope) ? 'No file of this part is marked for removal.' : 'No file is marked for removal.';
  });

  async function go(shown: Plan) {
    moving = true;
    await clean(shown, { ...scope, link, removeFolders, ...merging.options }).finally(onclose);
  }
</script>

<Sheet
  title={!answer ? 'Remove files' : going ? `Remove ${partWords(going, scope)}?` : 'Nothing can be removed'}
  {text}
  width={720}
  {onclose}
>
  {#if !moving}<PartPicker bind:scope filtered={opened.filter && opened} />{/if}
  {#if answer instanceof Error}
    <p class="row warning" role="alert"><TriangleAlert size={15} /> {answer.message}</p>
  {:else if !plan || moving}
    <CleanProgress />
  {:else}
    {#each plan.warnings as warning (warning)}
      <p class="row warning"><TriangleAlert size={15} /> {warning}</p>
    {/each}
    <PlanLists {plan} {link} {removeFolders} />
  {/if}
  {#if lastPlan && !moving}
    {const emptied = $derived(lastPlan.emptiedFolders.length)}
    {#if merging.isOn && merging.questions.length}<MergeConflicts {merging} />{/if}
    <div class="row options">
      {#if merging.isOn || lastPlan.mergeable || lastPlan.files.length}
        <label class="row">
          <input type="checkbox" bind:checked={merging.isOn} />
          {lastPlan.mergeable ? `Merge the tags of ${count(lastPlan.mergeable, 'more file')}` : 'Merge tags'}
        </label>
      {/if}
      {#if merging.isOn}
        <label class="row" title="A name that a person typed becomes a title, and an album folder’s name a keyword">
          <input type="checkbox" bind:checked={merging.withNames} /> With file and album names
        </label>
      {/if}
      {#if link || lastPlan.files.some(({ identical }) => identical)}
        <label class="row"><input type="checkbox" bind:checked={link} /> Leave links in place of identical files</label>
      {/if}
      {#if emptied}
        <label class="row">
          <input type="checkbox" bind:checked={removeFolders} /> Remove {count(emptied, 'folder')} left empty
        </label>
      {/if}
    </div>
  {/if}

  {#snippet buttons()}
    <button class="button" disabled={moving} onclick={onclose}>{answer && !going ? 'Close' : 'Cancel'}</button>
    {#if going}
      <button class="button danger" disabled={moving} onclick={() => plan && go(plan)}>
        Move {count(going, 'file')} to Recently Removed
      </button>
    {/if}
  {/snippet}
</Sheet>

<style>
  .warning {
    padding: 8px 12px;
    border-radius: 8px;
    background: var(--notice-soft);
    color: var(--notice);
    overflow-wrap: anywhere;

    :global(svg) {
      flex: none;
    }
  }

  .options {
    flex-wrap: wrap;
    gap: 8px 24px;

    &:not(:has(label)) {
      display: none;
    }
  }
</style>
