summary: Every file has a package.
subject: file_declaration
tags: [hazards]
buf: [PACKAGE_DEFINED]
severity: warning
when: {declares_anything: true}
require: {file.package: {empty: false}}
replaces: [folder-mixed]
message: "{file.name} has no package, so its names are global"
help: "add a `package` line before the file is released; later it changes every type URL and gRPC path"
examples:
  - schema: "message Job {}"
    finds: ["warning: example.proto has no package, so its names are global"]
  - schema: "package shop; message Job {}"
    finds: []
  - note: a file that only forwards another has no names
    schema: 'import public "google/protobuf/empty.proto";'
    finds: []
