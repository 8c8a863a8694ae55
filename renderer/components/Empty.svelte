<!-- Fills a view that has nothing to list, and says why. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import LoaderCircle from '@lucide/svelte/icons/loader-circle';
  import type { Snippet } from 'svelte';

  interface Props {
    /** Without one, it shows that work is going on. */
    icon?: LucideIcon;
    title: string;
    text?: string;
    children?: Snippet;
  }

  let { icon: Icon, title, text, children }: Props = $props();
</script>

<div class="empty grow" role="status">
  <span class="icon muted">
    {#if Icon}<Icon size={28} strokeWidth={1.5} />{:else}<LoaderCircle size={26} class="spin" />{/if}
  </span>
  <h2>{title}</h2>
  {#if text}<p class="muted">{text}</p>{/if}
  {@render children?.()}
</div>

<style>
  .empty {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 6px;
    padding: 32px;
    text-align: center;
  }

  .icon {
    display: grid;
    place-items: center;
    width: 64px;
    height: 64px;
    margin-bottom: 10px;
    border-radius: 50%;
    background: var(--hover);
  }

  h2 {
    font-size: 17px;
  }

  p {
    max-width: 400px;
    margin-bottom: 12px;
    line-height: 1.5;
    overflow-wrap: anywhere;
    text-wrap: balance;
  }
</style>
