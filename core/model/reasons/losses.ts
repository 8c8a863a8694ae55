import { listed, wordsIn, type ReasonIn } from './catalogue.ts';

/** What a file can hold that another, with the same picture, lacks. */
export const LOSSES = {
  'capture-time': 'a capture time',
  'time-zone': 'a time zone',
  camera: 'the camera',
  lens: 'the lens',
  exposure: 'the exposure',
  place: 'a place',
  altitude: 'an altitude',
  'place-name': 'the name of a place',
  rating: 'a rating',
  label: 'a label',
  title: 'a title',
  comment: 'a comment',
  caption: 'a caption',
  keywords: 'keywords',
  people: 'the names of people',
  faces: 'marked faces',
  'turned-faces': 'faces that were marked on the picture turned another way',
  creator: 'a creator',
  copyright: 'a copyright notice',
  identifier: 'an identifier',
  'maker-notes': "the camera's own notes",
  'camera-settings': "the camera's settings",
  'develop-settings': 'develop settings',
  'edit-history': 'a history of edits',
  panorama: 'panorama tags',
  'other-tags': 'further tags',
  'unknown-data': "another program's data",
  'appended-data': 'data after the picture',
  depth: ({ bits }: { bits: number }) => `${bits}-bit colour`,
  frames: ({ count }: { count: number }) => `${count} frames or pages`,
  alpha: 'transparency',
  video: 'an embedded video',
  'depth-map': 'a depth map',
  'gain-map': 'an HDR gain map',
  'sidecar-edits': 'edits in a sidecar',
  'sidecar-video': 'a Live Photo video',
  'sidecar-audio': 'a voice memo',
  'sidecar-thumbnail': "the camera's tags in a thumbnail file",
  'sidecar-notes': 'a caption, place or people in a sidecar',
  'sidecar-date': 'its date in a sidecar',
  attributes: 'tags or comments from a file manager',
};

export type Loss = ReasonIn<typeof LOSSES>;

/** "a rating and keywords"; empty for none. */
export function lossWords(losses: Loss[]): string {
  return listed(losses.map((loss) => wordsIn(LOSSES, loss)));
}
