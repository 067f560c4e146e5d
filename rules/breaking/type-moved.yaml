summary: A message, enum, service or extension stays in its file.
details: Importers, C++ includes and Python modules all name the file.
subject: declaration_pair
buf: [MESSAGE_NO_DELETE, ENUM_NO_DELETE, SERVICE_NO_DELETE, EXTENSION_NO_DELETE]
when: {old: {set: true}, top_level: true}
require: {old.import_path: $new.import_path}
breaks: [file]
message: "{noun} {new.name} moved from {old.import_path} to {new.import_path}"
help: "leave it in {old.import_path}; an `import public` there helps only some languages"
examples:
  - old: {a.proto: "message Job {} message Log {}"}
    new: {a.proto: "message Job {}", b.proto: "message Log {}"}
    finds: ["error: message Log moved from a.proto to b.proto"]
  - old: {a.proto: "message Job {}"}
    new: {a.proto: "message Job {}", b.proto: "message Log {}"}
    finds: []
