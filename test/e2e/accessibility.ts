import axe from 'axe-core';
import { expect } from 'vitest';
import type { App } from './app.ts';

/** axe finds no serious fault in what is on screen, in either theme. */
export async function expectAccessible(app: App) {
  await app.page.evaluate(axe.source);
  for (const theme of ['dark', 'light'] as const) {
    await app.setTheme(theme);
    const { violations } = await app.page.evaluate<axe.AxeResults>('axe.run({ preload: false })');
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const faults = serious.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(faults, theme).toEqual([]);
  }
}
