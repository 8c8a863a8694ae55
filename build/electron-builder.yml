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
# Both native modules use Node-API and come built for every system.
npmRebuild: false

files:
  - dist/{core,electron,kernels,renderer}/**
  - core/vlad/default-model.bin
  - '!dist/core/vlad/{training,k-means,pca}.js'
  # Only the command line uses these.
  - '!**/node_modules/{cli-progress,commander,trash}{,/**}'
  # Other systems' binaries.
  - '!**/node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}).node'
  - '!**/node_modules/@parcel/watcher-!(${platform}-${arch}|${platform}-${arch}-glibc){,/**}'
  # Sources, and builds for other runtimes.
  - '!**/node_modules/{node-addon-api,better-sqlite3/deps,better-sqlite3/src,@parcel/watcher/src,zod/src}{,/**}'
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

nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true

mac:
  category: public.app-category.photography
  darkModeSupport: true
  extendInfo:
    NSDesktopFolderUsageDescription: &reason Twinlens looks for duplicates in the photo folders that you add.
    NSDocumentsFolderUsageDescription: *reason
    NSDownloadsFolderUsageDescription: *reason
    NSNetworkVolumesUsageDescription: *reason
    NSRemovableVolumesUsageDescription: *reason

linux:
  # `twinlens` is the command line.
  executableName: twinlens-desktop
  category: Graphics;Photography
  syncDesktopName: true
toolsets:
  # The older one needs FUSE 2, and always turns off Chromium's sandbox.
  appimage: 1.0.3
