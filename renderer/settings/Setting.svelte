<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    text: string;
    /** Beside the words. */
    control?: Snippet;
    /** Under them. */
    children?: Snippet;
  }

  let { title, text, control, children }: Props = $props();
</script>

<section class="panel" aria-label={title}>
  <div class="row heading">
    <div class="grow">
      <h2>{title}</h2>
      <p class="muted">{text}</p>
    </div>
    {@render control?.()}
  </div>
  {@render children?.()}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: 100%;
    gap: 10px;
    padding: 14px 18px;
  }

  .heading {
    gap: 32px;
  }

  p {
    margin-top: 2px;
    font-size: 12.5px;
  }
</style>
