#!/usr/bin/env node
// The `twinlens` command. An old Node must be able to run this file: the rest would crash it without a word.
import module from 'node:module';

/** better-sqlite3's binary needs this Node-API version, which came with Node 22.14 and 23.6. */
const NODE_API = 10;

if (Number(process.versions.napi) < NODE_API) {
  console.error(`twinlens: Node ${process.versions.node} is too old. Install Node 24, or update Node 22 to 22.14.`);
  process.exitCode = 1;
} else {
  module.enableCompileCache();
  void import('./main.ts');
}
