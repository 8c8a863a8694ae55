<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import FileWarning from '@lucide/svelte/icons/file-warning';
  import { VList, type VListHandle } from 'virtua/svelte';
  import { skipWords } from '../../core/model/reasons/skips.ts';
  import Empty from '../components/Empty.svelte';
  import Location from '../components/Location.svelte';
  import Toolbar from '../components/Toolbar.svelte';
  import { api } from '../lib/api.ts';
  import { useCommands } from '../lib/commands.ts';
  import { count, nameOf } from '../lib/format.ts';
  import { paged } from '../lib/live.svelte.ts';
  import { indices } from '../lib/numbers.ts';

  let { total }: { total: number } = $props();

  const fileAt = paged(async (range) => (await api.photos.skipped(range)).items);

  const ROW_HEIGHT = 60;
  let list = $state<VListHandle>();
  let frame = $state<HTMLElement>();

  /** The list itself takes the focus, since a row that scrolls away would drop it. */
  function scrollBy(distance: number) {
    frame?.querySelector<HTMLElement>('[role=group]')?.focus();
    list?.scrollBy(distance);
  }

  const screenful = () => (frame?.clientHeight ?? 0) - ROW_HEIGHT;
  useCommands({
    up: () => scrollBy(-ROW_HEIGHT),
    down: () => scrollBy(ROW_HEIGHT),
    pageUp: () => scrollBy(-screenful()),
    pageDown: () => scrollBy(screenful()),
    first: () => scrollBy(-(list?.getScrollSize() ?? 0)),
    last: () => scrollBy(list?.getScrollSize() ?? 0),
  });
</script>

<Toolbar
  title="Skipped"
  subtitle={total ? `${count(total, 'file')} could not be read, and will never be removed` : ''}
/>

{#if total}
  <div class="grow" bind:this={frame}>
    <VList
      bind:this={list}
      data={indices(total)}
      itemSize={ROW_HEIGHT}
      role="group"
      aria-label="Skipped files"
      tabindex={0}
    >
      {#snippet children(index)}
        {const file = $derived(fileAt(index))}
        <div class="row file">
          {#if file}
            <FileWarning size={20} strokeWidth={1.5} color="var(--muted)" />
            <div class="grow">
              <p class="name">{nameOf(file.path)}</p>
              <p class="muted folder"><Location file={file.path} /></p>
            </div>
            <p class="grow">{skipWords(file.reason)}</p>
            <button class="button quiet" onclick={() => api.desktop.revealSkipped(file.path)}>Show in folder</button>
          {/if}
        </div>
      {/snippet}
    </VList>
  </div>
{:else}
  <Empty icon={CircleCheck} title="Nothing was skipped" text="A picture that can’t be read is listed here, with why." />
{/if}

<style>
  .file {
    gap: 16px;
    min-height: 60px;
    margin: 0 var(--gutter);
    padding: 6px 0;
    border-bottom: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  .name {
    font-weight: 500;
  }

  .folder {
    font-size: 12px;
  }
</style>
