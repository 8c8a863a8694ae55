<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import { history } from '../lib/history.svelte.ts';
  import { notices } from '../lib/notices.svelte.ts';
  import IconButton from './IconButton.svelte';

  const notice = $derived(notices.current);
</script>

<div class="place" role="status">
  {#if notice}
    <div class="notice row">
      {#if notice.failed}<CircleAlert size={16} color="var(--danger)" />{/if}
      <p>{notice.text}</p>
      {#if notice.undoable}<button class="button" onclick={() => history.undo()}>Undo</button>{/if}
      <IconButton icon={X} label="Close message" onclick={() => notices.show(undefined)} />
    </div>
  {/if}
</div>

<style>
  .place {
    position: fixed;
    bottom: 76px;
    left: 50%;
    z-index: 10;
    translate: -50%;
  }

  .notice {
    padding: 7px 7px 7px 16px;
    border-radius: 11px;
    background: var(--sheet);
    box-shadow: var(--shadow);
  }

  p {
    margin-right: 8px;
    overflow-wrap: anywhere;
    user-select: text;
  }
</style>
