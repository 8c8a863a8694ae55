import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** Public sample photos, kept beside the checkout. Tests that need them are skipped where they are absent. */
export const SHARED = resolve(import.meta.dirname, '../../../shared');
export const hasSamples = existsSync(resolve(SHARED, 'formats'));
