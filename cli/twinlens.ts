#!/usr/bin/env node
// The `twinlens` command. An old Node must be able to run this file: the rest would crash it without a word.
import module from 'node:module';

const needed: string = module
  .createRequire(import.meta.url)('#package')
  .engines.node.replace('>=', '');
const rank = (version: string): number => Number(version.split('.')[0]) * 1000 + Number(version.split('.')[1]);

if (rank(process.versions.node) < rank(needed)) {
  console.error(`twinlens: This is Node ${process.versions.node}, and Twinlens needs Node ${needed} or later.`);
  process.exitCode = 1;
} else {
  module.enableCompileCache();
  void import('./main.ts');
}
