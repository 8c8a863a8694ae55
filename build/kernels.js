// Compiles each module in core/kernels (or only the named ones) to dist/kernels/NAME.wasm.
import asc from 'assemblyscript/asc';
import { existsSync, readdirSync } from 'node:fs';

/** AssemblyScript inlines only the tiniest functions by itself, and a call costs a kernel's inner loop dearly. */
class Inline {
  afterCompile(module) {
    module.optimize();
    this.binaryen.setAlwaysInlineMaxSize(150);
    module.runPasses(['inlining-optimizing']);
  }
}

const named = process.argv.slice(2);
const modules = readdirSync('core/kernels').filter((name) => existsSync(`core/kernels/${name}/index.ts`));

for (const name of named.length ? named : modules) {
  const own = `core/kernels/${name}/asconfig.json`;
  const config = existsSync(own) ? own : 'core/kernels/asconfig.json';
  const { error } = await asc.main(
    [`core/kernels/${name}/index.ts`, '--config', config, '--outFile', `dist/kernels/${name}.wasm`],
    { stderr: process.stderr, transforms: [Inline] },
  );
  if (error) process.exit(1);
}
