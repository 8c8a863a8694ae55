// Runs one command of removal, and dies by SIGKILL at its Nth write: LIBRARY COMMAND N [QUARANTINE]
import { Remover } from '../../core/changes/removal.ts';
import { openDatabase } from '../../core/store/database.ts';
import { fault, otherDrive, withHooks } from './faults.ts';

const [file, command, at, quarantine] = process.argv.slice(2);
const nothing = async () => undefined;
const remover = new Remover(openDatabase(file), {
  trash: nothing,
  regroup: nothing,
  rescan: nothing,
  heldOutside: async () => new Map(),
  onChanged: nothing,
});
await withHooks<unknown>([fault('kill', Number(at)), ...(quarantine ? [otherDrive(quarantine)] : [])], () =>
  command === 'clean' ? remover.clean({ quarantine }) : remover.undo(),
);
