// The folders of a home or a drive that programs and the system fill, and empty again without asking.
// A user may call a folder Temp, Library or Windows too, so such a name counts only by what is in it or beside it.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { onDisk } from '../disk/paths.ts';
import { looksLikePicture } from '../imaging/formats.ts';

interface Rule {
  name: RegExp;
  /** The name of the folder that it must be in. */
  within?: RegExp;
  /** Paths from it, of which one must exist. */
  signs?: string[];
}

const RULES: Rule[] = [
  // Windows
  { name: /^(Program Files( \((x86|Arm)\))?|ProgramData|Windows\.old(\.\d+)?|Config\.Msi|OneDriveTemp)$/i },
  { name: /^\$(Windows\.~\w+|WinREAgent|SysReset|GetCurrent)$/i },
  { name: /^Windows$/i, signs: ['System32', 'system32', 'WinSxS', 'Web/Wallpaper', '../Users', '../Program Files'] },
  { name: /^(Local|LocalLow|Roaming)$/i, within: /^AppData$/i },
  { name: /^(Application Data|Local Settings|Temporary Internet Files)$/i },
  // macOS. A home's Library also has iCloud Drive and other cloud drives in it, which hold the user's own files.
  {
    name: /^(?!Mobile Documents$|CloudStorage$)/,
    within: /^Library$/,
    signs: ['../Application Support', '../Caches', '../Preferences', '../Group Containers'],
  },
  { name: /^(System|Applications|private|cores)$/, signs: ['../System/Library'] },
  // Linux, and the programs that have its habits
  { name: /^(bin|boot|dev|etc|lib\w*|nix|opt|proc|run|sbin|snap|sys|tmp|usr|var)$/, signs: ['../usr/bin'] },
  { name: /^(share|state|lib)$/, within: /^\.local$/ },
  { name: /./s, within: /^snap$/, signs: ['current'] },
  { name: /^\.(config|var|mozilla|thunderbird|wine|steam|icons|themes|vscode|android|te?mp|tmp\.drive\w+)$/ },
  {
    name: /^(\.(npm|nvm|cargo|rustup|gradle|m2|conda|pyenv|venv|dropbox\.cache)|node_modules|site-packages|steamapps)$/,
  },
  // Phones and cards
  { name: /^(data|obb)$/, within: /^Android$/ },
  { name: /^Cache$/i, within: /^CaptureOne$/i },
  // Backups that the system manages
  { name: /^(WindowsImageBackup|FileHistory|\.MobileBackups|\.timemachine)$|\.(sparsebundle|backupbundle)$/i },
  { name: /^\d{4}-\d\d-\d\d-\d{6}\.(backup|previous|inprogress|interrupted)$/ },
  { name: /^snapshots(-\w+)?$/, within: /^timeshift(-btrfs)?$/ },
];

/** Of a path below an added folder, whose own name counts for nothing: what the user adds is scanned. */
export function isSystemFolder(path: string, root: string): boolean {
  const name = basename(path);
  if (looksLikePicture(name)) return false;
  const parent = dirname(path) === root ? '' : basename(dirname(path));
  const exists = (sign: string): boolean => existsSync(onDisk(join(path, sign)));
  return RULES.some(
    (rule) => rule.name.test(name) && (rule.within?.test(parent) ?? true) && (rule.signs?.some(exists) ?? true),
  );
}
