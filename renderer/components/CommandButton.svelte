<!-- An icon that runs a command, and shows its key when pointed at. -->
<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Command } from '../lib/api.ts';
  import { repeats, run, shortcuts, tooltip } from '../lib/commands.ts';
  import IconButton from './IconButton.svelte';

  let { command, ...rest }: { icon: LucideIcon; command: Command } & Omit<HTMLButtonAttributes, 'command'> = $props();
</script>

<IconButton
  label={shortcuts[command].label}
  title={tooltip(command)}
  data-repeats={repeats(command) || undefined}
  onclick={() => run(command)}
  {...rest}
/>
