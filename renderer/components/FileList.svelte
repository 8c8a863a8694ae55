<!-- A virtual list of files inside a sheet. -->
<script lang="ts" generics="File extends { path: string; contentId?: number }">
  import { VList } from 'virtua/svelte';
  import type { Snippet } from 'svelte';
  import Path from './Path.svelte';
  import Thumbnail from './Thumbnail.svelte';

  interface Props {
    label: string;
    files: File[];
    /** The line under the path. */
    note: Snippet<[File]>;
  }

  let { label, files, note }: Props = $props();
  const ROW = 54;
</script>

<div class="panel" style:height="{Math.min(files.length, 6.5) * ROW + 2}px">
  <VList data={files} itemSize={ROW} role="group" aria-label={label} tabindex={0}>
    {#snippet children(file)}
      <div class="row file" style:min-height="{ROW}px">
        {#if file.contentId}<span class="picture"><Thumbnail contentId={file.contentId} /></span>{/if}
        <div class="grow">
          <Path path={file.path} />
          <div class="row muted note">{@render note(file)}</div>
        </div>
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .panel {
    min-height: 56px;
    overflow: hidden;
  }

  .file {
    gap: 12px;
    padding: 6px 12px;
    box-shadow: 0 1px var(--line);
  }

  .picture {
    flex: none;
    width: 40px;
    height: 40px;
    border-radius: 5px;
  }

  .note {
    gap: 4px;
    font-size: 12px;
  }
</style>
