<script lang="ts">
  import type { Snippet } from 'svelte';
  import Modal from './Modal.svelte';

  interface Props {
    title: string;
    text?: string;
    width: number;
    onclose(): void;
    children?: Snippet;
    buttons: Snippet;
  }

  let { title, text, width, onclose, children, buttons }: Props = $props();
</script>

<Modal label={title} {onclose}>
  <div class="sheet" style:width="{width}px">
    <div>
      <h2>{title}</h2>
      {#if text}<p class="muted">{text}</p>{/if}
    </div>
    {@render children?.()}
    <div class="row buttons">{@render buttons()}</div>
  </div>
</Modal>

<style>
  .sheet {
    display: flex;
    flex-direction: column;
    gap: 16px;
    max-width: 100%;
    min-height: 0;
    padding: 24px;
  }

  h2 {
    font-size: 17px;
    overflow-wrap: anywhere;
  }

  p {
    margin-top: 6px;
    line-height: 1.5;
  }

  .buttons {
    justify-content: end;
  }
</style>
