import { app, Menu, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron';
import { COMMANDS, type Command } from './commands.ts';
import type { MenuEntry } from './contract.ts';

const SEPARATOR: Item = { type: 'separator' };
const CLIPBOARD: Item[] = [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];

/** The window handles the keys itself, since it knows when the user is typing. Menus only show them. */
function hint(accelerator: string | undefined): Item {
  return { accelerator, registerAccelerator: false };
}

export function setApplicationMenu(run: (command: Command) => void, revealLog: () => void): void {
  const mac = process.platform === 'darwin';
  const items = (...commands: Command[]): Item[] =>
    commands.map((command) => ({
      id: command,
      label: COMMANDS[command].label,
      click: () => run(command),
      // macOS registers whatever its menu bar shows, and a bare letter there could no longer be typed.
      ...hint(COMMANDS[command].keys.find((key) => !mac || key.startsWith('CmdOrCtrl'))),
    }));

  const appMenu: Item = {
    label: app.name,
    submenu: [
      { role: 'about' },
      ...items('settings'),
      SEPARATOR,
      { role: 'services' },
      { role: 'hide' },
      { role: 'hideOthers' },
      SEPARATOR,
      { role: 'quit' },
    ],
  };
  const template: Item[] = [
    ...(mac ? [appMenu] : []),
    {
      label: '&File',
      submenu: [
        ...items('addFolders', 'clean'),
        SEPARATOR,
        ...items('exportCsv', 'exportJson'),
        SEPARATOR,
        ...(mac ? [] : items('settings')),
        { role: mac ? 'close' : 'quit' },
      ],
    },
    { label: '&Edit', submenu: [...items('undo'), SEPARATOR, ...CLIPBOARD, SEPARATOR, ...items('filter')] },
    {
      label: '&Photo',
      submenu: [
        ...items('keep', 'remove', 'rejectWithEdits', 'makeKeeper', 'keepOnly', 'takeOut'),
        SEPARATOR,
        ...items('accept', 'keepAll', 'keepSharpest', 'preferFolder', 'startOver', 'dismiss'),
        SEPARATOR,
        ...items('enlarge', 'survey', 'findSimilar', 'open', 'reveal'),
      ],
    },
    {
      label: '&View',
      submenu: [
        ...items('duplicates', 'similar', 'photos', 'search', 'skipped', 'removed', 'check', 'overlaps'),
        SEPARATOR,
        { role: 'togglefullscreen' },
      ],
    },
    ...(mac ? [{ role: 'windowMenu' } as const] : []),
    {
      role: 'help',
      submenu: [
        ...items('shortcuts'),
        { label: 'Show log file', click: revealLog },
        ...(mac ? [] : [{ role: 'about' } as const]),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

export function showTextMenu(window: BrowserWindow): void {
  Menu.buildFromTemplate(CLIPBOARD).popup({ window });
}

export function showMenu(
  window: BrowserWindow,
  entries: MenuEntry[],
  at?: { x: number; y: number },
): Promise<number | null> {
  return new Promise((resolve) => {
    const template = entries.map((entry, index): Item => {
      if (entry === 'separator') return SEPARATOR;
      const { label, enabled = true, checked, command } = entry;
      const type = checked === undefined ? 'normal' : 'checkbox';
      return {
        label,
        enabled,
        type,
        checked,
        click: () => resolve(index),
        ...hint(command && COMMANDS[command].keys[0]),
      };
    });
    const position = at && { x: Math.round(at.x), y: Math.round(at.y) };
    // A menu can report that it has closed before it reports the click.
    Menu.buildFromTemplate(template).popup({ window, ...position, callback: () => setTimeout(resolve, 100, null) });
  });
}
