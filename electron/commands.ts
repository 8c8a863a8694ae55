// Everything that the keyboard can do. The menus, the window's key handling and its shortcut sheet all read this table.

export interface Shortcut {
  label: string;
  /** Electron accelerators. The first is the one that menus show. */
  keys: readonly string[];
  section: 'Review' | 'Whole groups' | 'Compare and view' | 'Go to' | 'Library';
}

export const COMMANDS = {
  previous: { section: 'Review', label: 'Previous photo', keys: ['Left'] },
  next: { section: 'Review', label: 'Next photo', keys: ['Right'] },
  up: { section: 'Review', label: 'Previous group', keys: ['Up'] },
  down: { section: 'Review', label: 'Next group', keys: ['Down'] },
  pageUp: { section: 'Review', label: 'A screen up', keys: ['PageUp'] },
  pageDown: { section: 'Review', label: 'A screen down', keys: ['PageDown'] },
  first: { section: 'Review', label: 'To the start', keys: ['Home'] },
  last: { section: 'Review', label: 'To the end', keys: ['End'] },
  keep: { section: 'Review', label: 'Keep', keys: ['K'] },
  remove: { section: 'Review', label: 'Mark, or reject the shot', keys: ['X', 'Delete', 'Backspace'] },
  rejectWithEdits: { section: 'Review', label: 'Reject with its edits', keys: ['Shift+X'] },
  makeKeeper: { section: 'Review', label: 'Make keeper', keys: ['P'] },
  keepOnly: { section: 'Review', label: 'Keep only this one', keys: ['Shift+K'] },
  takeOut: { section: 'Review', label: 'Take out of this group', keys: ['Shift+N'] },
  enlarge: { section: 'Review', label: 'Compare, or view large', keys: ['Enter', 'Space'] },
  survey: { section: 'Review', label: 'Survey the group', keys: ['V'] },
  findSimilar: { section: 'Review', label: 'Find similar photos', keys: ['S'] },
  open: { section: 'Review', label: 'Open in default app', keys: ['O'] },
  reveal: { section: 'Review', label: 'Show in folder', keys: ['R'] },

  accept: { section: 'Whole groups', label: 'Accept the suggestions', keys: ['Y'] },
  keepAll: { section: 'Whole groups', label: 'Keep the whole group', keys: ['Shift+A'] },
  keepSharpest: { section: 'Whole groups', label: 'Keep the sharpest', keys: ['Shift+S'] },
  preferFolder: { section: 'Whole groups', label: 'Prefer a folder…', keys: ['Shift+P'] },
  startOver: { section: 'Whole groups', label: 'Start over', keys: ['Shift+U'] },
  dismiss: { section: 'Whole groups', label: 'Not duplicates', keys: ['N'] },
  tick: { section: 'Whole groups', label: 'Tick this group', keys: ['T'] },
  tickAll: { section: 'Whole groups', label: 'Tick all groups', keys: ['CmdOrCtrl+A'] },
  untick: { section: 'Whole groups', label: 'Untick all', keys: ['Escape'] },
  grid: { section: 'Whole groups', label: 'Grid or rows', keys: ['G'] },

  sideBySide: { section: 'Compare and view', label: 'Side by side', keys: ['B'] },
  flip: { section: 'Compare and view', label: 'Flip between the two', keys: ['F'] },
  wipe: { section: 'Compare and view', label: 'Wipe', keys: ['W'] },
  difference: { section: 'Compare and view', label: 'Differences', keys: ['D'] },
  align: { section: 'Compare and view', label: 'Align on or off', keys: ['A'] },
  zoomIn: { section: 'Compare and view', label: 'Zoom in', keys: ['+', '='] },
  zoomOut: { section: 'Compare and view', label: 'Zoom out', keys: ['-'] },
  toggleZoom: { section: 'Compare and view', label: 'Fit, or actual size', keys: ['Z'] },
  panLeft: { section: 'Compare and view', label: 'Pan left', keys: ['Shift+Left'] },
  panRight: { section: 'Compare and view', label: 'Pan right', keys: ['Shift+Right'] },
  panUp: { section: 'Compare and view', label: 'Pan up', keys: ['Shift+Up'] },
  panDown: { section: 'Compare and view', label: 'Pan down', keys: ['Shift+Down'] },
  details: { section: 'Compare and view', label: 'Show or hide details', keys: ['I'] },

  duplicates: { section: 'Go to', label: 'Duplicates', keys: ['CmdOrCtrl+1'] },
  similar: { section: 'Go to', label: 'Similar shots', keys: ['CmdOrCtrl+2'] },
  photos: { section: 'Go to', label: 'All photos', keys: ['CmdOrCtrl+3'] },
  search: { section: 'Go to', label: 'Search', keys: ['CmdOrCtrl+4'] },
  skipped: { section: 'Go to', label: 'Skipped', keys: ['CmdOrCtrl+5'] },
  removed: { section: 'Go to', label: 'Recently Removed', keys: ['CmdOrCtrl+6'] },
  check: { section: 'Go to', label: 'Check a folder', keys: ['CmdOrCtrl+7'] },
  overlaps: { section: 'Go to', label: 'Folder overlaps', keys: ['CmdOrCtrl+8'] },
  settings: { section: 'Go to', label: 'Settings', keys: ['CmdOrCtrl+,'] },
  month: { section: 'Go to', label: 'A month in All photos', keys: ['M'] },

  region: { section: 'Library', label: 'Search for a part', keys: ['C'] },
  addFolders: { section: 'Library', label: 'Add folders…', keys: ['CmdOrCtrl+O'] },
  filter: { section: 'Library', label: 'Filter by name', keys: ['CmdOrCtrl+F'] },
  clean: { section: 'Library', label: 'Remove marked files…', keys: ['CmdOrCtrl+Enter'] },
  undo: { section: 'Library', label: 'Undo', keys: ['CmdOrCtrl+Z'] },
  exportCsv: { section: 'Library', label: 'Export as CSV…', keys: ['CmdOrCtrl+E'] },
  exportJson: { section: 'Library', label: 'Export as JSON…', keys: ['CmdOrCtrl+Shift+E'] },
  shortcuts: { section: 'Library', label: 'Keyboard shortcuts', keys: ['?', 'CmdOrCtrl+/'] },
} as const satisfies Record<string, Shortcut>;

export type Command = keyof typeof COMMANDS;
