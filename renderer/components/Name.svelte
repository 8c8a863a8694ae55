<!-- A file's name on one line. Where it is too long its middle gives way, since versions differ at the end. -->
<script lang="ts">
  import { nameOf } from '../lib/format.ts';

  /** Enough for a counter, a word such as "copy", and the extension. */
  const END = 14;

  let { path }: { path: string } = $props();

  const name = $derived(nameOf(path));
  const letters = $derived([...name.normalize()]);
</script>

{#if letters.length > END + 4}
  <span class="parts" title={name}>
    <span class="one-line">{letters.slice(0, -END).join('')}</span><span class="end">
      {letters.slice(-END).join('')}
    </span>
  </span>
{:else}
  <span class="whole one-line" title={name}>{name}</span>
{/if}

<style>
  .whole {
    display: block;
  }

  .parts {
    display: flex;
    min-width: 0;
    overflow: hidden;

    span {
      white-space: pre;
    }
  }

  .end {
    flex: none;
  }
</style>
