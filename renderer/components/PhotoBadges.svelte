<!-- What is special about a photo, in the corners of its thumbnail. -->
<script lang="ts">
  import Lock from '@lucide/svelte/icons/lock';
  import Play from '@lucide/svelte/icons/play';
  import Trash from '@lucide/svelte/icons/trash-2';
  import Unplug from '@lucide/svelte/icons/unplug';
  import type { Photo } from '../lib/api.ts';
  import { clock } from '../lib/format.ts';

  let { photo, marked = false }: { photo?: Photo; marked?: boolean } = $props();
</script>

{#if marked}<span class="marked"><Trash size={13} /></span>{/if}
{#if photo?.offline}
  <span class="chip over-photo" title="Offline"><Unplug size={12} /></span>
{:else if photo?.protected}
  <span class="chip over-photo" title="In a protected folder"><Lock size={11} /></span>
{/if}
{#if photo?.facts.format === 'video'}
  <span class="chip over-photo length" data-length={photo.facts.seconds ? clock(photo.facts.seconds) : 'Video'}>
    <Play size={10} />
  </span>
{/if}

<style>
  .chip {
    position: absolute;
    bottom: 6px;
    left: 6px;
  }

  .length {
    right: 6px;
    left: auto;

    /* Not as text, which would have to be part of the name of the button around it. */
    &::after {
      content: attr(data-length);
    }
  }

  .marked {
    position: absolute;
    top: 6px;
    left: 6px;
    display: grid;
    place-items: center;
    width: 24px;
    height: 24px;
    border-radius: 50%;
    background: var(--danger-fill);
    box-shadow: 0 1px 3px #0006;
    color: white;
  }
</style>
