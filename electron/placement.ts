// Where the window was when it last closed. Electron's own `windowStatePersistence` is missing from version 41.
import { app, screen, type BrowserWindow, type Rectangle } from 'electron';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

interface Placement extends Partial<Rectangle> {
  isMaximized?: boolean;
}

const FIRST_SIZE = { width: 1280, height: 800 };

const file = (): string => join(app.getPath('userData'), 'window-state.json');

/** Moved and shrunk onto the nearest screen, since its own may have been unplugged. */
export function lastPlacement(): Placement {
  try {
    const { x, y, width, height, isMaximized } = JSON.parse(readFileSync(file(), 'utf8'));
    const bounds = { x, y, width, height };
    return { ...within(screen.getDisplayMatching(bounds).workArea, bounds), isMaximized };
  } catch {
    // The first launch, or a file that was cut short. Without a position the window is centred.
    const { width, height } = within(screen.getPrimaryDisplay().workArea, { x: 0, y: 0, ...FIRST_SIZE });
    return { width, height };
  }
}

export function savePlacement(window: BrowserWindow): void {
  writeFileSync(file(), JSON.stringify({ ...window.getNormalBounds(), isMaximized: window.isMaximized() }));
}

function within(area: Rectangle, bounds: Rectangle): Rectangle {
  const [width, height] = [Math.min(bounds.width, area.width), Math.min(bounds.height, area.height)];
  const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width));
  const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height));
  return { x, y, width, height };
}
