<!-- The frame of Compare and the viewer. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import type { Snippet } from 'svelte';
  import type { Handlers } from '../lib/commands.ts';
  import Modal from './Modal.svelte';
  import Name from './Name.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    label: string;
    title: string;
    subtitle: string;
    commands: Handlers;
    onclose(): void;
    middle?: Snippet;
    tools: Snippet;
    children: Snippet;
  }

  let { label, title, subtitle, commands, onclose, middle, tools, children }: Props = $props();
</script>

<Modal {label} fullWindow commands={{ ...commands, enlarge: () => onclose() }} {onclose}>
  <div class="bar row">
    <div class="row side">
      <button class="button quiet" title="Back (Esc)" onclick={onclose}><ChevronLeft size={16} /> Back</button>
      <h2><Name path={title} /></h2>
      <span class="muted">{subtitle}</span>
    </div>
    {@render middle?.()}
    <div class="row side tools">{@render tools()}</div>
  </div>
  {@render children()}
  <Notice />
</Modal>

<style>
  .bar {
    flex: none;
    height: 50px;
    padding: 0 12px 0 8px;
    border-bottom: 1px solid var(--line);
  }

  .side {
    flex: 1 1 0;
  }

  h2 {
    min-width: 0;
  }

  span {
    flex: none;
  }

  .tools {
    justify-content: end;
    gap: 2px;
    min-width: max-content;
  }
</style>
