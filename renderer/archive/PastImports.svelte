<script lang="ts">
  import FileList from '../components/FileList.svelte';
  import Path from '../components/Path.svelte';
  import Sheet from '../components/Sheet.svelte';
  import type { PastImport } from '../lib/api.ts';
  import { bytes, count, minute } from '../lib/format.ts';
  import { restore } from '../lib/history.svelte.ts';

  let { imports, onclose }: { imports: PastImport[]; onclose(): void } = $props();
  let busy = $state(false);

  async function takeBack(id: number) {
    busy = true;
    await restore(id).finally(onclose);
  }
</script>

<Sheet
  title="Past imports"
  text="Taking one back deletes its copies, each only while its source is there and has the same bytes."
  width={720}
  {onclose}
>
  <FileList label="Imports" files={imports.map((past) => ({ ...past, path: past.from }))}>
    {#snippet note(past)}
      <span class="one-line when">{minute(past.at)} · {count(past.files, 'file')} · {bytes(past.bytes)} · into</span>
      <span class="grow"><Path path={past.into} /></span>
      <button class="button take-back" disabled={busy} onclick={() => takeBack(past.id)}>Take back</button>
    {/snippet}
  </FileList>
  {#snippet buttons()}<button class="button" onclick={onclose}>Close</button>{/snippet}
</Sheet>

<style>
  .take-back {
    height: 20px;
    color: var(--text);
  }

  .when {
    flex: none;
  }
</style>
