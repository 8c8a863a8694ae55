<!-- The files of a folder that the other one doesn't hold. -->
<script lang="ts">
  import Sheet from '../components/Sheet.svelte';
  import { api, type Overlap } from '../lib/api.ts';
  import { count, folderOf } from '../lib/format.ts';
  import { paged } from '../lib/live.svelte.ts';
  import FileGrid from './FileGrid.svelte';

  let { overlap, named, onclose }: { overlap: Overlap; named(folder: string): string; onclose(): void } = $props();

  const total = $derived(overlap.files - overlap.covered + overlap.others);
  const fileAt = paged(async (range) => {
    return (await api.overlaps.leftOver({ folder: overlap.folder, in: overlap.in }, range)).items;
  });
</script>

<Sheet
  title="{count(total, 'file')} left over in {named(overlap.folder)}"
  text="{named(overlap.in)} is not known to hold {total === 1
    ? 'it'
    : 'them'}. Check the folder to compare every file, and to copy in what is missing."
  width={780}
  {onclose}
>
  <div style:height="{total > 4 ? 380 : 200}px">
    <FileGrid label="Left over" {total} {fileAt} noteOf={({ path }) => named(folderOf(path))} />
  </div>
  {#snippet buttons()}<button class="button" onclick={onclose}>Close</button>{/snippet}
</Sheet>

<style>
  div {
    display: flex;
    min-height: 0;
    margin: 0 calc(-1 * var(--gutter));
  }
</style>
