// Works out what a keeper's sidecar needs, so that a copy's tags are not lost with it.
import { isPortable, lostKinds, type PortableKind, type TagKind } from '../../model/tags.ts';
import { digestsOf } from './digests.ts';
import { FIELDS, kindOf } from './fields.ts';
import type { Tag } from './tag.ts';

/** A field that holds one value, for which there are several. */
export interface Disagreement {
  field: string;
  kind: PortableKind;
  keeperValue?: string;
  copyValues: string[];
}

export interface TagMerge {
  /** Every value of each field that changes. */
  write: Tag[];
  conflicts: Disagreement[];
  /** What no sidecar can hold. */
  uncarried: TagKind[];
}

/** XML has no way to write these. */
const NOT_XML = /[^\t\n\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

/**
 * `staying` has the keeper's tags, those of its sidecar first. `settled` has the user's value for fields in conflict,
 * which may be one that another copy brings.
 */
export function mergeTags(going: Tag[], staying: Tag[], settled: Record<string, string> = {}): TagMerge {
  const held = digestsOf(staying);
  const lost = going.filter((tag) => lostKinds(digestsOf([tag]), [held]).length > 0);
  const merge: TagMerge = { write: [], conflicts: [], uncarried: [] };
  for (const [name, tags] of Map.groupBy(lost, (tag) => tag.name)) {
    const field = FIELDS[name];
    const own = staying.filter((tag) => tag.name === name);
    if (!field || tags.some(({ value, element }) => NOT_XML.test(value) || (field.form === 'structure' && !element))) {
      merge.uncarried.push(kindOf(name) ?? 'other-tags');
    } else if (field.form === 'Bag' || field.form === 'Seq') {
      // Programs take a sidecar's list in place of the photo's own, so it repeats that.
      merge.write.push(...own.filter(({ value }) => !NOT_XML.test(value)), ...tags);
    } else {
      const rivals = withoutPoorerForms([...own.slice(0, 1), ...tags]);
      const winner = name in settled ? rivals.find(({ value }) => value === settled[name]) : rivals[0];
      if (rivals.length > 1 && !(name in settled)) {
        const copyValues = rivals.filter((tag) => tag !== own[0]).map(({ value }) => value);
        merge.conflicts.push({ field: name, kind: field.kind, keeperValue: own[0]?.value, copyValues });
      } else if (winner && winner !== own[0]) merge.write.push(winner);
    }
  }
  return merge;
}

/** Those of the tags that a sidecar can hold. */
export function portable(tags: Tag[]): Tag[] {
  return tags.filter(({ name }) => isPortable(kindOf(name) ?? ''));
}

/** A day does not contradict a time on that day. Of equal values the first is left. */
function withoutPoorerForms(tags: Tag[]): Tag[] {
  const covers = (richer: Tag, poorer: Tag): boolean => !lostKinds(digestsOf([poorer]), [digestsOf([richer])]).length;
  return tags.filter(
    (tag, index) => !tags.some((other, at) => covers(other, tag) && (at < index || !covers(tag, other))),
  );
}
