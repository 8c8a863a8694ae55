<script lang="ts">
  import Segmented from '../components/Segmented.svelte';
  import type { Member } from '../lib/api.ts';
  import { tooltip } from '../lib/commands.ts';
  import { nameOf } from '../lib/format.ts';
  import { choose, isLocked, isRejected } from './decisions.ts';

  let { member }: { member: Member } = $props();
  // A shot's other files may be free to go.
  const locked = $derived(isLocked(member.photo) && (member.shot?.files.length ?? 1) === 1);
  const verb = $derived(member.shot ? 'Reject' : 'Remove');
</script>

<Segmented
  small
  label="Keep or {verb.toLowerCase()} {nameOf(member.photo.path)}"
  value={isRejected(member) ? 'remove' : 'keep'}
  options={[
    { value: 'keep', label: 'Keep', title: tooltip('keep') },
    {
      value: 'remove',
      label: verb,
      title: locked ? 'It is protected or offline' : tooltip('remove'),
      danger: true,
      disabled: locked,
    },
  ]}
  onchange={(choice) => choose(member, choice)}
/>
