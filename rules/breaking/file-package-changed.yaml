summary: A file keeps its package.
subject: file_pair
buf: [FILE_SAME_PACKAGE, PACKAGE_NO_DELETE]
when: {kept: true}
require: {old.package: $new.package}
breaks: [source, file]
replaces: [type-renamed, language-package-changed]
message: 'the package changed from "{old.package}" to "{new.package}"'
help: "keep this file as it is, and start the new package in new files"
examples:
  - old: "package v1; message Job {} enum Mode { SLOW = 0; }"
    new: "package v2; message Job {} enum Mode { SLOW = 0; }"
    finds: ['error: the package changed from "v1" to "v2"']
  - old: "package v1; message Job {}"
    new: "package v2; message Job {}"
    protect: wire,json,text
    finds: []
