<!-- A virtual grid of files of any kind. -->
<script lang="ts" generics="Item extends { path: string; photo?: Photo }">
  import FileIcon from '@lucide/svelte/icons/file';
  import { VList } from 'virtua/svelte';
  import Name from '../components/Name.svelte';
  import PhotoBadges from '../components/PhotoBadges.svelte';
  import Thumbnail from '../components/Thumbnail.svelte';
  import type { Photo } from '../lib/api.ts';
  import { nameOf } from '../lib/format.ts';
  import { indices } from '../lib/numbers.ts';

  interface Props {
    label: string;
    total: number;
    fileAt: (index: number) => Item | undefined;
    /** The lines under the name. */
    noteOf: (file: Item) => string | undefined;
    /** What opening the file is called, if it can be opened. */
    actionOf?: (file: Item) => string | undefined;
    onopen?(index: number): void;
  }

  let { label, total, fileAt, noteOf, actionOf, onopen }: Props = $props();

  const TILE = { width: 170, height: 190 };
  let width = $state(0);
  const columns = $derived(Math.max(1, Math.floor(width / TILE.width)));
</script>

{#snippet tile(file: Item, index: number)}
  {const action = $derived(actionOf?.(file))}
  {const note = $derived(noteOf(file))}
  <div class="picture muted" title={file.path}>
    {#if file.photo}
      <Thumbnail contentId={file.photo.contentId} />
      <PhotoBadges photo={file.photo} />
    {:else}
      <FileIcon size={24} strokeWidth={1.5} />
    {/if}
    {#if action}
      <button aria-label="{action} {nameOf(file.path)}" onclick={() => onopen?.(index)}>
        <span class="chip over-photo">{action}</span>
      </button>
    {/if}
  </div>
  <Name path={file.path} />
  <p class="muted" title={note}>{note}</p>
{/snippet}

<div class="grow" bind:clientWidth={width}>
  {#if width}
    <VList
      data={indices(Math.ceil(total / columns))}
      itemSize={TILE.height}
      role="group"
      aria-label={label}
      tabindex={0}
    >
      {#snippet children(row)}
        <div
          class="tiles"
          style:height="{TILE.height}px"
          style:grid-template-columns="repeat({columns}, minmax(0, 1fr))"
        >
          {#each indices(Math.min(columns, total - row * columns)) as column (column)}
            {const index = $derived(row * columns + column)}
            {const file = $derived(fileAt(index))}
            <div>
              {#if file}{@render tile(file, index)}{/if}
            </div>
          {/each}
        </div>
      {/snippet}
    </VList>
  {/if}
</div>

<style>
  .tiles {
    display: grid;
    gap: 12px;
    padding: 6px var(--gutter) 0;
    font-size: 12px;
  }

  .picture {
    position: relative;
    display: grid;
    grid-template: 100% / 100%;
    place-items: center;
    height: 120px;
    margin-bottom: 5px;
    border-radius: 8px;
    background: var(--well);
  }

  button {
    position: absolute;
    inset: 0;
    display: grid;
    place-items: start end;
    width: 100%;
    padding: 6px;
    border-radius: inherit;
  }

  p {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    overflow-wrap: anywhere;
  }
</style>
