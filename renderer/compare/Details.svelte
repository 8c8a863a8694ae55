<!-- A photo's metadata. What differs from the other photo is highlighted. -->
<script lang="ts">
  import Location from '../components/Location.svelte';
  import type { Photo } from '../lib/api.ts';
  import { detailsOf } from './details.ts';

  let { photo, other }: { photo: Photo; other?: Photo } = $props();
</script>

{#snippet text(name: string, value = 'None')}
  {#if name === 'Folder'}<Location file={photo.path} />{:else}<span class="one-line" title={value}>{value}</span>{/if}
{/snippet}

<dl>
  {#each detailsOf(photo, other) as { name, value, differs } (name)}
    <div class="row">
      <dt class="muted">{name}</dt>
      <dd class="row">
        {#if differs}<mark class="row">{@render text(name, value)}</mark>{:else}{@render text(name, value)}{/if}
      </dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
    align-content: start;
    gap: 2px 16px;
    font-size: 12px;
    line-height: 19px;
  }

  dt {
    flex: none;
    width: 60px;
  }

  dd {
    user-select: text;
  }

  mark {
    margin-left: -5px;
    padding: 0 5px;
    border-radius: 4px;
    background: var(--notice-soft);
    color: var(--notice);
  }
</style>
