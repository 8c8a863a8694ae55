import type { Photo } from '../lib/api.ts';
import { bytes, clock, count, dimensions, folderOf, formatName, period, rating, second } from '../lib/format.ts';

export interface Detail {
  name: string;
  /** Absent when only the other photo has it. */
  value?: string;
  differs: boolean;
}

const EXTRAS = { alpha: 'Transparency', video: 'Video', 'depth-map': 'Depth map', 'gain-map': 'HDR' };

const FIELDS: Record<string, (photo: Photo) => string | undefined> = {
  Pixels: ({ facts }) => dimensions(facts),
  Length: ({ facts: { seconds } }) => (seconds ? clock(seconds) : undefined),
  File: ({ facts }) =>
    `${bytes(facts.bytes)} · ${formatName(facts)}${facts.bitDepth > 8 ? `, ${facts.bitDepth}-bit` : ''}`,
  Taken: ({
    facts: {
      metadata: { takenAt, takenOn },
    },
  }) => (takenAt ? second(takenAt) : takenOn && period(takenOn)),
  Modified: ({ modifiedAt }) => second(modifiedAt),
  Camera: ({ facts }) => facts.metadata.camera,
  Lens: ({ facts }) => facts.metadata.lens,
  Exposure: ({ facts }) => facts.metadata.exposure,
  Place: ({ facts: { metadata } }) =>
    metadata.place && `${metadata.place.latitude.toFixed(4)}, ${metadata.place.longitude.toFixed(4)}`,
  Rating: ({ facts: { metadata } }) => (metadata.rating ? rating(metadata.rating) : undefined),
  Caption: ({ facts }) => facts.metadata.caption,
  Keywords: ({ facts }) => facts.metadata.keywords?.join(', '),
  Creator: ({ facts }) => facts.metadata.creator,
  Software: ({ facts }) => facts.metadata.software,
  Includes: ({ facts }) =>
    [...facts.extras.map((extra) => EXTRAS[extra]), ...(facts.frames > 1 ? [count(facts.frames, 'frame')] : [])].join(
      ', ',
    ),
  Condition: ({ facts }) => (facts.damaged ? 'Damaged' : undefined),
  Folder: ({ path }) => folderOf(path),
};

/** The fields that either photo has, so that two lists line up. */
export function detailsOf(photo: Photo, other = photo): Detail[] {
  return Object.entries(FIELDS).flatMap(([name, read]) => {
    const [value, otherValue] = [read(photo) || undefined, read(other) || undefined];
    return value || otherValue ? [{ name, value, differs: value !== otherValue }] : [];
  });
}
