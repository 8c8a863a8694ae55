# What goes into the app, and how each system's installer is made. `npm run dist` reads it through build/dist.ts.
appId: app.twinlens.desktop
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
copyright: Copyright © The Twinlens contributors
directories:
  output: release
icon: build/icons/icon.png
extraMetadata:
  author: { name: The Twinlens contributors }
  desktopName: twinlens-desktop.desktop
publish: null
# The native modules use Node-API and come built for every system.
npmRebuild: false

files:
  - dist/{core,electron,kernels,renderer}/**
  - core/vlad/default-model.bin
  - '!dist/core/vlad/{training,k-means,pca}.js'
  # Only the command line uses these.
  - '!**/node_modules/{cli-progress,commander,trash}{,/**}'
  # Sources, and builds for other runtimes.
  - '!**/node_modules/{node-addon-api,better-sqlite3/deps,better-sqlite3/src,@parcel/watcher/src,zod/src}{,/**}'
  - '!**/node_modules/koffi/{doc,lib,vendor}{,/**}'
  - '!**/node_modules/koffi/src/koffi/src/!(*.cjs|*.js){,/**}'
  - '!**/node_modules/mediabunny/{src,dist/bundles}{,/**}'
  - '!**/node_modules/wasm-vips/lib/{vips.js,vips-es6.js,vips-resvg.wasm}'
  - '!**/node_modules/libheif-js/{libheif,libheif/**,libheif-wasm/libheif-bundle.*}'
  - '!**/*.{map,d.cts,d.mts}'
# Plain files, so that anyone can put in their own build of these LGPL libraries.
asarUnpack:
  - '**/node_modules/{wasm-vips,libheif-js}/**'
extraResources:
  - LICENSE
  - THIRD-PARTY-NOTICES.md
  - { from: dist/renderer/.vite/license.md, to: WINDOW-LICENSES.md }

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Changing a fuse breaks the signature, and Apple silicon runs nothing that has none.
  resetAdHocDarwinSignature: true

# Each system's `files` leave out the binaries of the others. The macro for a platform would name the builder's own.
# A list of only exclusions would take in the whole checkout, so each begins with a file.
win:
  files:
    - package.json
    - '!**/node_modules/better-sqlite3/prebuilds/!(win32-${arch}).node'
    - '!**/node_modules/@koromix/koffi-!(win32-${arch}){,/**}'
    # Node itself watches folders there.
    - '!**/node_modules/@parcel{,/**}'
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true

mac:
  files:
    - package.json
    - '!**/node_modules/better-sqlite3/prebuilds/!(darwin-${arch}).node'
    - '!**/node_modules/{@koromix/koffi,@parcel/watcher}-!(darwin-${arch}){,/**}'
  # Electron's own limit, since its version 44.
  minimumSystemVersion: '13.0'
  category: public.app-category.photography
  darkModeSupport: true
  extendInfo:
    NSDesktopFolderUsageDescription: &reason Twinlens looks for duplicates in the photo folders that you add.
    NSDocumentsFolderUsageDescription: *reason
    NSDownloadsFolderUsageDescription: *reason
    NSNetworkVolumesUsageDescription: *reason
    NSRemovableVolumesUsageDescription: *reason

linux:
  files:
    - package.json
    - '!**/node_modules/better-sqlite3/prebuilds/!(linux-${arch}).node'
    - '!**/node_modules/{@koromix/koffi,@parcel/watcher}-!(linux-${arch}|linux-${arch}-glibc){,/**}'
    - '!**/node_modules/@koromix/*/musl_*{,/**}'
  # `twinlens` is the command line.
  executableName: twinlens-desktop
  category: Graphics;Photography
  syncDesktopName: true
toolsets:
  # The older one needs FUSE 2, and always turns off Chromium's sandbox.
  appimage: 1.0.3
