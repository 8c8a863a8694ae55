import { findSimilar } from './search.svelte.ts';
import { api, type Command, type MenuEntry, type Photo } from './api.ts';
import { shortcuts, type Handlers } from './commands.ts';

export type MenuItem = (Exclude<MenuEntry, 'separator'> & { run(): unknown }) | 'separator';

/** Shows a native menu: under the button that was pressed, or at the pointer for a right click. */
export async function showMenu(event: MouseEvent, items: MenuItem[]): Promise<void> {
  event.preventDefault();
  const { left, bottom } = (event.currentTarget as Element).getBoundingClientRect();
  const at = event.type === 'click' ? { x: left, y: bottom + 4 } : { x: event.clientX, y: event.clientY };
  const entries = items.map((item): MenuEntry => {
    if (item === 'separator') return item;
    const { label, enabled, checked, command } = item;
    return { label, enabled, checked, command };
  });
  const chosen = items[(await api.desktop.showMenu(entries, at)) ?? -1];
  if (typeof chosen === 'object') await chosen.run();
}

export function commandItems(handlers: Handlers, ...commands: (Command | 'separator')[]): MenuItem[] {
  return commands.map((command) =>
    command === 'separator' ? command : { label: shortcuts[command].label, command, run: () => handlers[command]?.() },
  );
}

/** What can be done with any photo, wherever it is shown. */
export function photoCommands(selected: () => Photo | undefined): Handlers {
  const on = (action: (photo: Photo) => unknown) => () => {
    const photo = selected();
    return photo && action(photo);
  };
  return {
    findSimilar: on(findSimilar),
    open: on(({ id }) => api.desktop.openPhoto(id)),
    reveal: on(({ id }) => api.desktop.revealPhoto(id)),
  };
}

export function photoItems(photo: Photo): MenuItem[] {
  return commandItems(
    photoCommands(() => photo),
    'findSimilar',
    'open',
    'reveal',
  );
}
