<script lang="ts">
  import Segmented from '../components/Segmented.svelte';
  import type { Member } from '../lib/api.ts';
  import { tooltip } from '../lib/commands.ts';
  import { nameOf } from '../lib/format.ts';
  import { choose, isLocked } from './decisions.ts';

  let { member }: { member: Member } = $props();
  const locked = $derived(isLocked(member.photo));
</script>

<Segmented
  small
  label="Keep or remove {nameOf(member.photo.path)}"
  value={member.suggestion}
  options={[
    { value: 'keep', label: 'Keep', title: tooltip('keep') },
    {
      value: 'remove',
      label: 'Remove',
      title: locked ? 'It is protected or offline' : tooltip('remove'),
      danger: true,
      disabled: locked,
    },
  ]}
  onchange={(choice) => choose(member, choice)}
/>
