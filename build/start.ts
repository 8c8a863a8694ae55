// Opens the built app from this checkout. Arguments are passed on.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { provideElectron, sandboxArguments } from './provide-electron.ts';

if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
  console.error('Twinlens needs a display for its window. Without one, run `xvfb-run npm start`.');
  process.exit(1);
}

const root = join(import.meta.dirname, '..');
const app = spawn(provideElectron().executable, [...sandboxArguments(), root, ...process.argv.slice(2)], {
  stdio: 'inherit',
});
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
app.on('exit', (code) => process.exit(code ?? 1));
