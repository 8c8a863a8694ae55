<!-- Under each photo in Compare: what it is, the decision about it, and its metadata. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Star from '@lucide/svelte/icons/star';
  import Details from '../compare/Details.svelte';
  import IconButton from '../components/IconButton.svelte';
  import Name from '../components/Name.svelte';
  import type { Group, Member } from '../lib/api.ts';
  import { nameOf } from '../lib/format.ts';
  import Choice from './Choice.svelte';
  import { showMemberMenu } from './commands.ts';
  import { makeKeeper } from './decisions.ts';
  import RelationChip from './RelationChip.svelte';
  import type { Review } from './review.svelte.ts';
  import { describeMember } from './words.ts';

  interface Props {
    review: Review;
    group: Group;
    member: Member;
    other: Member;
    showsDetails: boolean;
  }

  let { review, group, member, other, showsDetails }: Props = $props();
  const name = $derived(nameOf(member.photo.path));
</script>

<div class="caption grow" role="group" aria-label={name} aria-current={review.member?.photo.id === member.photo.id}>
  <div class="row">
    <RelationChip {member} />
    <h3 class="grow"><Name path={member.photo.path} /></h3>
    <span class="row tools">
      {#if member.relation !== 'keeper'}
        <IconButton icon={Star} label="Make keeper" onclick={() => makeKeeper(group, member)} />
      {/if}
      <IconButton
        icon={Ellipsis}
        label="More for {name}"
        aria-haspopup="menu"
        onclick={(event) => showMemberMenu(event, review, group, member)}
      />
    </span>
    <Choice {member} />
  </div>
  <p class="one-line" title={describeMember(member)}>{describeMember(member)}</p>
  {#if showsDetails}<Details photo={member.photo} other={other.photo} />{/if}
</div>

<style>
  .caption {
    padding: 8px 16px 10px;

    /* The photo that the keys are for. */
    &[aria-current='true'] {
      box-shadow: inset 0 3px var(--accent);
    }
  }

  .tools {
    gap: 0;
  }

  p {
    height: 17px;
    margin-bottom: 6px;
    font-size: 12px;
  }
</style>
