// Builds this system's installers into release/, from a built checkout.
import { Argument, Command } from 'commander';
import { Arch, build, Platform, type Configuration } from 'electron-builder';
import { installBinaries } from './binaries.ts';
import { makeDeb, makeTarball } from './linux-packages.ts';
import { provideElectron } from './provide-electron.ts';

const FORMATS: Record<string, string[]> = { win32: ['nsis'], darwin: ['dmg'], linux: ['AppImage', 'deb', 'tar.gz'] };
const OWN_FORMATS: Record<string, (app: string) => string> = { deb: makeDeb, 'tar.gz': makeTarball };

const choices = [...FORMATS[process.platform], 'dir'];
const { args } = new Command('npm run dist --')
  .description("Builds this system's installers into release/.")
  .addArgument(new Argument('[formats...]', 'only these; dir is the unpacked app').choices(choices))
  .parse();
let formats = args.length ? args : choices;

let app = '';
const config: Configuration = {
  extends: 'build/electron-builder.yml',
  afterPack: ({ appOutDir }) => void (app = appOutDir),
};

const electron = provideElectron();
if (!electron.official) {
  Object.assign(config, { electronDist: electron.folder, electronVersion: electron.version });
  console.error(`GitHub is out of reach, so the app gets Electron ${electron.version}. Use it for testing only.`);
  if (!args.length) {
    console.error('Leaving out the AppImage, whose runtime is on GitHub.');
    formats = formats.filter((format) => format !== 'AppImage');
  }
}

const architectures = process.platform === 'darwin' ? (['arm64', 'x64'] as const) : [process.arch as 'arm64' | 'x64'];
if (process.platform === 'darwin') {
  installBinaries(
    '.',
    architectures.map((arch) => `darwin-${arch}`),
  );
  // Without a certificate, sign ad hoc: macOS calls an app with a broken seal damaged.
  if (!process.env.CSC_LINK && !process.env.CSC_NAME)
    Object.assign(config, { mac: { identity: '-', notarize: false } });
}

const theirs = ['dir', ...formats.filter((format) => !(format in OWN_FORMATS))];
const targets = Platform.current().createTarget([...new Set(theirs)], ...architectures.map((arch) => Arch[arch]));
const files = await build({ targets, config, publish: 'never' });
for (const format of formats) if (format in OWN_FORMATS) files.push(OWN_FORMATS[format](app));
console.log([app, ...files].join('\n'));
