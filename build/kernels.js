// Compiles each module in core/kernels (or only the named ones) to dist/kernels/NAME.wasm.
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const { BulkMemory, BulkMemoryOpt, MutableGlobals, NontrappingFPToInt, RelaxedSIMD, SignExt, SIMD128 } =
  binaryen.Features;
const FEATURES = BulkMemory | BulkMemoryOpt | MutableGlobals | NontrappingFPToInt | RelaxedSIMD | SignExt | SIMD128;

/**
 * AssemblyScript inlines only the tiniest functions, and a call costs an inner loop dearly.
 * @param {Uint8Array} code
 */
function inlinedAsText(code) {
  const module = binaryen.readBinary(code);
  module.setFeatures(FEATURES);
  binaryen.setAlwaysInlineMaxSize(150);
  module.runPasses(['inlining-optimizing']);
  return module.emitText();
}

/**
 * V8 builds any vector constant but zero from scalars at each use, even in a loop. A mutable global takes it one load.
 * @param {string} text
 */
function withConstantsInGlobals(text) {
  const constant = /\(v128\.const i32x4(?!( 0x0{8}){4})[^)]*\)/g;
  const values = [...new Set(text.match(constant))];
  const globals = values.map((value, index) => `(global $vector${index} (mut v128) ${value})`).join('');
  const body = text.replace(constant, (value) => `(global.get $vector${values.indexOf(value)})`);
  const module = binaryen.parseText(body.replace('(memory ', (memory) => globals + memory));
  module.setFeatures(FEATURES);
  return module.emitBinary();
}

const named = process.argv.slice(2);
const modules = readdirSync('core/kernels').filter((name) => existsSync(`core/kernels/${name}/index.ts`));

for (const name of named.length ? named : modules) {
  const file = `dist/kernels/${name}.wasm`;
  const { error } = await asc.main(
    [`core/kernels/${name}/index.ts`, '--config', 'core/kernels/asconfig.json', '--outFile', file],
    { stderr: process.stderr },
  );
  if (error) process.exit(1);
  writeFileSync(file, withConstantsInGlobals(inlinedAsText(readFileSync(file))));
}
