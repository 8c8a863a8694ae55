import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Starts Xvfb where there is no display, and returns what stops it. By default it is as small as CI's screens. */
export async function provideDisplay(screen = '1024x768') {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return () => {};
  const options = ['-displayfd', '1', '-screen', '0', `${screen}x24`, '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  await once(server, 'spawn').catch(() => {
    throw new Error('There is no display, and Xvfb is not installed.');
  });
  const [number] = await once(server.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  process.env.TWINLENS_OWN_DISPLAY = 'true';
  return () => void server.kill();
}
