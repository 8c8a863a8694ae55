// Routes keys and menu items to the innermost part of the window that handles them.
import { onDestroy } from 'svelte';
import { api, bridge, type Command, type Shortcut } from './api.ts';

export type Handlers = Partial<Record<Command, () => unknown>>;

const MAC = navigator.userAgent.includes('Macintosh');
const SYMBOLS: Record<string, string> = {
  CmdOrCtrl: MAC ? '⌘' : 'Ctrl',
  Left: '←',
  Right: '→',
  Up: '↑',
  Down: '↓',
  PageUp: 'Page ↑',
  PageDown: 'Page ↓',
};

/** What a layer hides of those beneath it. A full-window view leaves the commands of the whole app. */
type Hides = 'nothing' | 'views' | 'everything';

/** The app's own is the first. */
const layers: { handlers: Handlers; hides: Hides }[] = [];
const byKey = new Map<string, Command>();
export let shortcuts: Record<Command, Shortcut>;

export async function loadShortcuts(): Promise<void> {
  shortcuts = await api.desktop.shortcuts();
  for (const command of Object.keys(shortcuts) as Command[]) {
    for (const key of shortcuts[command].keys) byKey.set(key, command);
  }
  window.addEventListener('keydown', onKey);
  bridge.onEvent((event) => {
    if (event.type !== 'command') return;
    if (event.command === 'undo' && isTextField(document.activeElement)) document.execCommand('undo');
    else run(event.command);
  });
}

/** Handles commands while the calling component lives. */
export function useCommands(handlers: Handlers, hides: Hides = 'nothing'): void {
  const layer = { handlers, hides };
  layers.push(layer);
  onDestroy(() => layers.splice(layers.indexOf(layer), 1));
}

/** Returns whether anything handled it. */
export function run(command: Command): boolean {
  const layer = layers.findLast(({ handlers, hides }) => handlers[command] || hides !== 'nothing');
  const handler = layer?.handlers[command] ?? (layer?.hides === 'views' ? layers[0].handlers[command] : undefined);
  handler?.();
  return handler !== undefined;
}

/** Whether it moves or zooms, and so goes on while its key is held or its button is clicked again. */
export function repeats(command: Command): boolean {
  return /(Left|Right|Up|Down|[-+])$/.test(shortcuts[command].keys[0]);
}

/** The caps of a command's main key, such as `['Ctrl', 'Z']`. */
export function keyCaps(command: Command): string[] {
  return shortcuts[command].keys[0].split(/\+(?!$)/).map((key) => SYMBOLS[key] ?? key);
}

export function tooltip(command: Command): string {
  return `${shortcuts[command].label} (${keyCaps(command).join(' ')})`;
}

function isTextField(element: Element | null): boolean {
  return element?.matches('input:is([type=text], [type=search], [type=date])') ?? false;
}

function onKey(event: KeyboardEvent): void {
  const accelerator = acceleratorOf(event);
  const command = byKey.get(accelerator);
  if (!command || belongsTo(event.target as Element, accelerator, command)) return;
  const held = event.repeat && !repeats(command);
  if (held || run(command)) event.preventDefault();
}

function acceleratorOf(event: KeyboardEvent): string {
  // On a keyboard of another alphabet, a letter goes by its place.
  const typed = /^[^\P{L}a-zA-Z]$/u.test(event.key) ? event.code.replace('Key', '') : event.key;
  const key = typed === ' ' ? 'Space' : typed.replace('Arrow', '').replace(/^.$/, (one) => one.toUpperCase());
  // Shift is how a sign such as ? is typed, and not a modifier of it.
  const shift = event.shiftKey && /^[A-Z]/.test(key);
  return [(MAC ? event.metaKey : event.ctrlKey) && 'CmdOrCtrl', event.altKey && 'Alt', shift && 'Shift', key]
    .filter(Boolean)
    .join('+');
}

/** Whether the key is for the focused control itself. */
function belongsTo(control: Element, accelerator: string, command: Command): boolean {
  if (isTextField(control)) return command === 'undo' || command === 'tickAll' || !accelerator.startsWith('CmdOrCtrl');
  if (/^(Enter|Space)$/.test(accelerator)) return control.matches('button:not([data-photo]), input, select, summary');
  return /^(Left|Right|(Page)?(Up|Down)|Home|End)$/.test(accelerator) && control.matches('select, [type=range]');
}
