<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, subtitle, children }: { title: string; subtitle?: string; children?: Snippet } = $props();
</script>

<header class="row">
  <h1>{title}</h1>
  <p class="muted one-line grow">{subtitle}</p>
  {@render children?.()}
</header>

<style>
  header {
    flex: none;
    height: 56px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--line);
  }

  h1 {
    margin-right: 4px;
    font-size: 17px;
    letter-spacing: -0.01em;
    white-space: nowrap;
  }

  p {
    padding-top: 3px;
  }
</style>
