<!-- Uncovers its content to the right of a line that can be dragged. -->
<script lang="ts">
  import ChevronsLeftRight from '@lucide/svelte/icons/chevrons-left-right';
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
  let position = $state(50);
</script>

<div class="layer" style:clip-path="inset(0 0 0 {position}%)">{@render children()}</div>
<input type="range" aria-label="Wipe position" min="0" max="100" step="0.25" bind:value={position} />
<span class="line" style:left="{position}%"><span class="handle"><ChevronsLeftRight size={16} /></span></span>

<style>
  .layer {
    position: absolute;
    inset: 0;
  }

  /* An unseen slider does the dragging. Only its thumb takes the pointer, and it is as tall as the pane. */
  input[type='range'] {
    position: absolute;
    left: -16px;
    width: calc(100% + 32px);
    height: 100%;
    margin: 0;
    opacity: 0;
    appearance: none;
    pointer-events: none;

    &::-webkit-slider-thumb {
      width: 32px;
      height: 100vh;
      appearance: none;
      cursor: ew-resize;
      pointer-events: auto;
    }
  }

  .line {
    position: absolute;
    display: grid;
    place-content: center;
    width: 2px;
    height: 100%;
    translate: -1px;
    background: white;
    box-shadow: 0 0 3px #0009;
    pointer-events: none;
  }

  .handle {
    display: grid;
    place-items: center;
    width: 30px;
    height: 30px;
    border-radius: 50%;
    background: white;
    box-shadow: 0 1px 5px #0008;
    color: #1c1c1f;
  }

  input:focus-visible + .line .handle {
    outline: 2px solid var(--accent);
  }
</style>
