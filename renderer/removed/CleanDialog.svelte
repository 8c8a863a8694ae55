<!-- Shows what a clean-up will do, before it does it. -->
<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import Empty from '../components/Empty.svelte';
  import FileList from '../components/FileList.svelte';
  import Path from '../components/Path.svelte';
  import Segmented from '../components/Segmented.svelte';
  import Sheet from '../components/Sheet.svelte';
  import { api, type Plan } from '../lib/api.ts';
  import { bytes, count, nameOf, number } from '../lib/format.ts';
  import { clean } from './cleanups.ts';

  let { onclose }: { onclose(): void } = $props();

  let plan = $state.raw<Plan>();
  let moving = $state(false);
  let shown = $state<'going' | 'staying'>('going');
  const going = $derived(plan?.files.length ?? 0);

  api.removal.plan().then(
    (made) => (plan = made),
    (error) => {
      onclose();
      throw error;
    },
  );

  async function go(plan: Plan) {
    moving = true;
    await clean(plan).finally(onclose);
  }
</script>

<Sheet
  title={!plan ? 'Remove marked files' : going ? `Remove ${count(going, 'file')}?` : 'Nothing can be removed'}
  text={plan && going
    ? `They move to Recently Removed, where you can restore them. Emptying it frees ${bytes(plan.bytes)}. ` +
      'Each is checked once more, with the photo that stays for it, before it moves.'
    : plan && !plan.refused.length
      ? 'No file is marked for removal.'
      : undefined}
  width={720}
  {onclose}
>
  {#if !plan || moving}
    <Empty title={moving ? 'Checking and moving the files' : 'Checking the marked files'} />
  {:else}
    {#each plan.warnings as warning (warning)}
      <p class="row warning"><TriangleAlert size={15} /> {warning}</p>
    {/each}
    {#if going && plan.refused.length}
      <div>
        <Segmented
          label="Show"
          value={shown}
          options={[
            { value: 'going', label: `${number(going)} to remove` },
            { value: 'staying', label: `${number(plan.refused.length)} marked but staying` },
          ]}
          onchange={(value) => (shown = value)}
        />
      </div>
    {/if}
    {#if going && shown === 'going'}
      <FileList label="Files to remove" files={plan.files}>
        {#snippet note(file)}
          <span class="stays">Stays:</span>
          <span class="grow"><Path path={file.stays} /></span>
          {#if file.companions.length}
            <span class="one-line">with {file.companions.map(nameOf).join(', ')} ·</span>
          {/if}
          <span>{bytes(file.bytes)}</span>
        {/snippet}
      </FileList>
    {:else if plan.refused.length}
      <FileList label="Files that stay" files={plan.refused}>
        {#snippet note({ reason })}{reason}{/snippet}
      </FileList>
    {/if}
  {/if}

  {#snippet buttons()}
    <button class="button" disabled={moving} onclick={onclose}>{plan && !going ? 'Close' : 'Cancel'}</button>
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
  }

  .stays {
    color: var(--good);
  }
</style>
