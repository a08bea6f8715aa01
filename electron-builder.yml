appId: app.walkscope
copyright: Walkscope contributors
artifactName: walkscope-${version}-${os}-${arch}.${ext}
directories:
  buildResources: resources
extraMetadata:
  main: bin/desktop.js
files:
  - bin
  - out
  - resources/{icon.png,sample.log.gz}
  - LICENSE
  - '!out/**/.*'
  - '!node_modules/better-sqlite3/{deps,src}'
  - '!node_modules/node-addon-api'
asarUnpack:
  - '**/*.node'
  - resources/sample.log.gz
# better-sqlite3 comes with Node-API binaries, which Electron loads as they are.
npmRebuild: false
electronLanguages: [en-US, en]
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true
publish: null

# scripts/lib/debian-package.js makes the .deb from this folder.
linux:
  target: dir
  executableName: walkscope
  category: Development

mac:
  target: dmg
  category: public.app-category.developer-tools
  fileAssociations:
    - { ext: [log, txt, json, jsonl, gz], name: Terraform log, role: Viewer, rank: Alternate }

win:
  target: nsis
nsis:
  include: resources/windows/open-with.nsh
