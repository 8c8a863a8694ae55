<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  let { icon: Icon, label, ...rest }: { icon: LucideIcon; label: string } & HTMLButtonAttributes = $props();
</script>

<button type="button" class="button quiet square" aria-label={label} title={label} {...rest}><Icon size={16} /></button>
