<!-- Anywhere in the window, a dropped folder is added, and a dropped or pasted picture is searched for. -->
<script lang="ts">
  import { bridge, valueOf } from '../lib/api.ts';
  import { search } from '../lib/search.svelte.ts';

  let over = $state(false);

  function ondragover(event: DragEvent) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    over = true;
  }

  async function ondrop(event: DragEvent) {
    event.preventDefault();
    over = false;
    const items = [...(event.dataTransfer?.items ?? [])];
    const folders = items.flatMap((item) => (item.webkitGetAsEntry()?.isDirectory && item.getAsFile()) || []);
    if (folders.length) valueOf(await bridge.addDropped(folders));
    else await search.forFile(event.dataTransfer?.files[0]);
  }
</script>

<svelte:window
  {ondragover}
  {ondrop}
  ondragleave={({ relatedTarget }) => (over = relatedTarget !== null)}
  onpaste={(event) => search.forFile(event.clipboardData?.files[0])}
/>

{#if over}
  <div><p>Drop folders to add them, or a picture to search for it</p></div>
{/if}

<style>
  div {
    position: fixed;
    inset: 8px;
    z-index: 20;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    background: color-mix(in srgb, var(--accent-soft) 85%, transparent);
    pointer-events: none;
  }

  p {
    padding: 14px 22px;
    border-radius: 11px;
    background: var(--sheet);
    box-shadow: var(--shadow);
    font-size: 15px;
    font-weight: 500;
  }
</style>
