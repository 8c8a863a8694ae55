<!-- The entries of a setting that is a list. -->
<script lang="ts" generics="Entry extends string">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import X from '@lucide/svelte/icons/x';
  import IconButton from '../components/IconButton.svelte';
  import Path from '../components/Path.svelte';

  interface Props {
    entries: Entry[];
    /** Whether their order matters. */
    ranked?: boolean;
    name?: (entry: Entry) => string;
    onchange(entries: Entry[]): void;
  }

  let { entries, ranked = false, name = (entry) => entry, onchange }: Props = $props();

  const raise = (index: number) => onchange(entries.toSpliced(index - 1, 2, entries[index], entries[index - 1]));
</script>

{#if entries.length}
  <ol>
    {#each entries as entry, index (entry)}
      <li class="row">
        {#if ranked}<span class="muted">{index + 1}</span>{/if}
        <span class="grow"><Path path={name(entry)} /></span>
        {#if ranked && index}<IconButton
            icon={ArrowUp}
            label="Move up: {name(entry)}"
            onclick={() => raise(index)}
          />{/if}
        <IconButton
          icon={X}
          label="Take off the list: {name(entry)}"
          onclick={() => onchange(entries.toSpliced(index, 1))}
        />
      </li>
    {/each}
  </ol>
{/if}

<style>
  ol {
    border: 1px solid var(--line);
    border-radius: 8px;
    background: var(--page);
  }

  li {
    height: 36px;
    padding: 0 3px 0 12px;
  }

  li + li {
    border-top: 1px solid var(--line);
  }
</style>
