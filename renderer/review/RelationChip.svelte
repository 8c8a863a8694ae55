<script lang="ts">
  import Star from '@lucide/svelte/icons/star';
  import { canBeMerged } from '../../core/model/merge.ts';
  import type { Member } from '../lib/api.ts';

  let { member }: { member: Member } = $props();

  const NAMES = { keeper: 'Keeper', identical: 'Identical', copy: 'Copy', edit: 'Edit', similar: 'Similar' };
  const keeper = $derived(member.relation === 'keeper');
</script>

<span class={['chip', { good: keeper, notice: member.relation === 'edit' }]}>
  {#if keeper}<Star size={11} fill="currentColor" />{/if}
  {member.reasons[0].code === 'sharpest' ? 'Sharpest' : canBeMerged(member.kept) ? 'To merge' : NAMES[member.relation]}
</span>
