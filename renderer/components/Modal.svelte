<!-- The base of sheets and full-window views: it takes the focus and the commands, and Escape closes it. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { useCommands, type Handlers } from '../lib/commands.ts';

  interface Props {
    label: string;
    fullWindow?: boolean;
    commands?: Handlers;
    onclose(): void;
    children: Snippet;
  }

  let { label, fullWindow = false, commands = {}, onclose, children }: Props = $props();

  useCommands(
    untrack(() => commands),
    untrack(() => (fullWindow ? 'views' : 'everything')),
  );

  function open(dialog: HTMLDialogElement) {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    dialog.focus(); // And not its first button, which Space would press.
    // The selection may have moved on while a full-window view was open.
    const selected = () => fullWindow && document.querySelector<HTMLElement>('main [data-photo][aria-current=true]');
    return () => queueMicrotask(() => (selected() || opener)?.focus({ preventScroll: true }));
  }
</script>

<dialog class={{ 'full-window': fullWindow }} aria-label={label} tabindex="-1" {onclose} {@attach open}>
  {@render children()}
</dialog>

<style>
  dialog {
    display: flex;
    flex-direction: column;
    max-width: calc(100vw - 64px);
    max-height: calc(100vh - 64px);
    padding: 0;
    overflow: hidden;
    border: 0;
    border-radius: 14px;
    outline: none;
    background: var(--sheet);
    box-shadow: var(--shadow);
    color: inherit;

    &::backdrop {
      background: #00000073;
    }
  }

  .full-window {
    width: 100vw;
    max-width: none;
    height: 100vh;
    max-height: none;
    border-radius: 0;
    background: var(--page);
    box-shadow: none;
  }
</style>
