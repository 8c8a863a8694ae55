import { defineConfig } from 'vitest/config';

const slow = {
  fileParallelism: false,
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 90_000, interval: 100 } },
};
const windowed = { ...slow, globalSetup: 'test/e2e/setup.ts' };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{e2e,package,windows}/**'],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
      { test: { name: 'e2e', include: ['test/e2e/**/*.test.ts'], ...windowed } },
      { test: { name: 'package', include: ['test/package/**/*.test.ts'], ...windowed } },
      { test: { name: 'windows', include: ['test/windows/**/*.test.ts'], ...slow } },
    ],
  },
});
