<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Folder from '@lucide/svelte/icons/folder';
  import Star from '@lucide/svelte/icons/star';
  import IconButton from '../components/IconButton.svelte';
  import Location from '../components/Location.svelte';
  import Name from '../components/Name.svelte';
  import PhotoBadges from '../components/PhotoBadges.svelte';
  import Thumbnail from '../components/Thumbnail.svelte';
  import type { GroupKind, Member } from '../lib/api.ts';
  import { tooltip } from '../lib/commands.ts';
  import { takeFocus } from '../lib/focus.ts';
  import { bytes, dimensions, formatName, minute, nameOf, second } from '../lib/format.ts';
  import Choice from './Choice.svelte';
  import { isRejected } from './decisions.ts';
  import RelationChip from './RelationChip.svelte';
  import { describeMember } from './words.ts';

  interface Props {
    member: Member;
    kind: GroupKind;
    keeperId: number;
    selected: boolean;
    onselect(): void;
    oncompare(): void;
    onpromote(): void;
    onmenu(event: MouseEvent): void;
  }

  let { member, kind, keeperId, selected, onselect, oncompare, onpromote, onmenu }: Props = $props();

  const EDITS_SHOWN = 3;

  const { photo } = $derived(member);
  const name = $derived(nameOf(photo.path));
  const reason = $derived(
    describeMember(member) +
      (kind === 'duplicates' && member.of && member.of.id !== keeperId ? ` (of ${nameOf(member.of.path)})` : ''),
  );
  const marked = $derived(isRejected(member));
  const edits = $derived(member.shot?.files.filter(({ role }) => role === 'edit').slice(0, EDITS_SHOWN) ?? []);
</script>

<article class={{ selected }} aria-label={name} onpointerdown={onselect} oncontextmenu={onmenu}>
  <button
    class="picture"
    data-photo
    aria-label="Select {name}"
    aria-current={selected}
    onkeyup={({ key }) => key === 'Tab' && onselect()}
    onclick={onselect}
    ondblclick={oncompare}
    {@attach selected && takeFocus}
  >
    <Thumbnail contentId={photo.contentId} fit="contain" />
    <PhotoBadges {photo} {marked} />
    <span class="edits">
      {#each edits as edit (edit.id)}
        <span title="{nameOf(edit.path)}: an edit, which {edit.marked ? 'is marked' : 'stays'}">
          <Thumbnail contentId={edit.contentId} />
          <PhotoBadges marked={edit.marked} />
        </span>
      {/each}
    </span>
  </button>
  <div class="row tools">
    {#if member.relation !== 'keeper'}
      <IconButton icon={Star} label="Make keeper" title={tooltip('makeKeeper')} onclick={onpromote} />
    {/if}
    <IconButton icon={Ellipsis} label="More for {name}" aria-haspopup="menu" onclick={onmenu} />
  </div>

  <div class="row verdict">
    <RelationChip {member} />
    <Choice {member} />
  </div>
  <h3><Name path={photo.path} /></h3>
  <p class="reason" title={reason}>{reason}</p>
  <div class="facts muted">
    <p class="one-line">{dimensions(photo.facts)} · {bytes(photo.facts.bytes)} · {formatName(photo.facts)}</p>
    <p class="one-line">{kind === 'similar' ? second(photo.date) : minute(photo.date)}</p>
    <p class="row folder"><Folder size={12} /><Location file={photo.path} /></p>
  </div>
</article>

<style>
  article {
    position: relative;
    display: flex;
    flex-direction: column;
    width: 100%;
    padding: 8px;
    border-radius: 12px;
  }

  .selected {
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1.5px var(--accent);
  }

  .picture {
    position: relative;
    flex: none;
    aspect-ratio: 4 / 3;
    overflow: hidden;
    border-radius: 6px;
    outline: none;
    background: var(--well);
  }

  .edits {
    position: absolute;
    right: 6px;
    bottom: 6px;
    display: flex;
    gap: 6px;

    span {
      position: relative;
      width: 48px;
      height: 48px;
      border-radius: 4px;
      box-shadow:
        0 0 0 1.5px white,
        0 1px 6px #000a;
    }
  }

  .tools {
    position: absolute;
    top: 14px;
    right: 14px;
    gap: 0;
    border-radius: 7px;
    background: var(--sheet);
    box-shadow: 0 1px 4px #0005;
    opacity: 0;

    article:hover &,
    &:focus-within {
      opacity: 1;
    }
  }

  .verdict {
    justify-content: space-between;
    margin: 8px 0 6px;
  }

  h3 {
    font-weight: 500;
  }

  .reason {
    display: -webkit-box;
    margin: 1px 0 5px;
    overflow: hidden;
    font-size: 12px;
    line-height: 16px;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .facts {
    font-size: 11.5px;
    line-height: 16px;
  }

  .folder {
    gap: 4px;
  }
</style>
