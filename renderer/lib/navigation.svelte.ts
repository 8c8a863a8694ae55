export const VIEWS = [
  'duplicates',
  'similar',
  'photos',
  'search',
  'skipped',
  'removed',
  'check',
  'overlaps',
  'settings',
] as const;

export type View = (typeof VIEWS)[number];

export const navigation = $state({ view: 'duplicates' as View });
