// Makes the .deb and the .tar.gz with the system's own tools. electron-builder would download its tools from GitHub.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

const { productName, version, description } = manifest;
const NAME = 'twinlens-desktop';
const STEM = `${productName}-${version}-linux-${process.arch}`;

const DESKTOP_ENTRY = `[Desktop Entry]
Type=Application
Name=${productName}
GenericName=Duplicate Photo Finder
Comment=${description}
Exec=${NAME}
Icon=${NAME}
StartupWMClass=${NAME}
Categories=Graphics;Photography;
Keywords=duplicate;similar;photo;
`;

/** Chromium's libraries that GTK doesn't bring, `gio` for the trash, and `xdg-open` to show a file. */
const DEPENDS =
  'libgtk-3-0t64 | libgtk-3-0, libasound2t64 | libasound2, libgbm1, libnss3, libudev1, libglib2.0-bin, xdg-utils';

const output = (command: string, ...args: string[]): string => execFileSync(command, args, { encoding: 'utf8' }).trim();

/** Packs the unpacked `app` into a file beside it, and returns that file. */
export function makeTarball(app: string): string {
  const file = join(dirname(app), `${STEM}.tar.gz`);
  const renaming = `--transform=s/^${basename(app)}/${STEM}/`;
  output('tar', '-czf', file, '--owner=0', '--group=0', renaming, '-C', dirname(app), basename(app));
  return file;
}

export function makeDeb(app: string): string {
  const file = join(dirname(app), `${STEM}.deb`);
  const root = join(dirname(app), 'deb');
  const at = (path: string): string => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };

  rmSync(root, { recursive: true, force: true });
  cpSync(app, at(`opt/${productName}`), { recursive: true });
  symlinkSync(`/opt/${productName}/${NAME}`, at(`usr/bin/${NAME}`));
  writeFileSync(at(`usr/share/applications/${NAME}.desktop`), DESKTOP_ENTRY);
  cpSync('build/icons/icon.svg', at(`usr/share/icons/hicolor/scalable/apps/${NAME}.svg`));
  cpSync('LICENSE', at(`usr/share/doc/${NAME}/copyright`));

  const control = {
    Package: NAME,
    Version: version.replace('-', '~'), // A pre-release must sort before its release.
    Architecture: output('dpkg', '--print-architecture'),
    Maintainer: 'The Twinlens contributors',
    'Installed-Size': parseInt(output('du', '-sk', root)),
    Depends: DEPENDS,
    Section: 'graphics',
    Priority: 'optional',
    Description: description,
  };
  const fields = Object.entries(control).map(([field, value]) => `${field}: ${value}\n`);
  writeFileSync(at('DEBIAN/control'), fields.join(''));

  output('chmod', '-R', 'u=rwX,go=rX', root); // Whatever the builder's umask.
  // Chromium's sandbox needs this helper where user namespaces are restricted, as on Ubuntu.
  chmodSync(at(`opt/${productName}/chrome-sandbox`), 0o4755);
  output('dpkg-deb', '--root-owner-group', '-Zxz', '--build', root, file);
  rmSync(root, { recursive: true });
  return file;
}
