<!-- Shows what an import will copy, and where to, before it does. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Empty from '../components/Empty.svelte';
  import FileList from '../components/FileList.svelte';
  import Path from '../components/Path.svelte';
  import Segmented from '../components/Segmented.svelte';
  import Sheet from '../components/Sheet.svelte';
  import { api, type Imported, type Overview } from '../lib/api.ts';
  import { bytes, count, nameOf } from '../lib/format.ts';
  import { checking } from './checking.svelte.ts';

  let { folder, overview, onclose }: { folder: string; overview: Overview; onclose(): void } = $props();

  /** The largest of the other folders is most likely the archive. */
  function likelyArchive(): string | undefined {
    const others = overview.folders.filter(({ path, offline }) => !offline && path !== folder);
    return others.toSorted((a, b) => b.photos - a.photos)[0]?.path;
  }

  let into = $state(untrack(likelyArchive));
  let byDate = $state(false);
  let plan = $state.raw<Imported | Error>();
  const copies = $derived(plan instanceof Error ? undefined : plan);

  $effect(() => {
    plan = undefined;
    if (!into) return;
    let isCurrent = true;
    void checking
      .plan(into, byDate)
      .catch((error: Error) => error)
      .then((made) => isCurrent && (plan = made));
    return () => (isCurrent = false);
  });

  function go(destination: string) {
    void checking.copyIn(folder, destination, byDate);
    onclose();
  }
</script>

<Sheet
  title="Copy in what is missing"
  text="Each file is copied with its sidecars and its date, and is verified. Nothing is overwritten, and {nameOf(
    folder,
  )} is not changed."
  width={720}
  {onclose}
>
  <div class="row">
    <span class="muted">Into</span>
    <span class="grow">
      {#if into}<Path path={into} />{:else}No folder is chosen{/if}
    </span>
    <button class="button" onclick={async () => (into = (await api.desktop.pickFolder('Copy into', into)) ?? into)}>
      Choose…
    </button>
    <Segmented
      label="Folders"
      value={byDate ? 'date' : 'source'}
      options={[
        { value: 'source', label: 'Same folders' },
        { value: 'date', label: 'By capture date' },
      ]}
      onchange={(value) => (byDate = value === 'date')}
    />
  </div>
  {#if plan instanceof Error}
    <p role="alert">{plan.message}</p>
  {:else if plan}
    <FileList
      label="Files to copy"
      files={[
        ...plan.refused.map(({ path, reason }) => ({ path, to: undefined, reason })),
        ...plan.copied.map(({ from, to }) => ({ path: from, to, reason: undefined })),
      ]}
    >
      {#snippet note({ to, reason })}
        {#if to}To: <span class="grow"><Path path={to} /></span>{:else}<span class="refused">{reason}</span>{/if}
      {/snippet}
    </FileList>
  {:else if into}
    <Empty title="Finding a place for each file" />
  {/if}

  {#snippet buttons()}
    <button class="button" onclick={onclose}>Cancel</button>
    <button class="button primary" disabled={!copies?.copied.length} onclick={() => into && go(into)}>
      {copies ? `Copy ${count(copies.copied.length, 'file')} (${bytes(copies.bytes)})` : 'Copy'}
    </button>
  {/snippet}
</Sheet>

<style>
  p,
  .refused {
    color: var(--danger);
    overflow-wrap: anywhere;
  }
</style>
