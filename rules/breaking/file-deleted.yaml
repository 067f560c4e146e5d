summary: A file keeps its path, by which other files and generated code import it.
subject: file_pair
buf: [FILE_NO_DELETE]
when: {new: {set: false}}
breaks: [file]
replaces: [type-moved]
message: "{old.name} is deleted or renamed"
help: "keep {old.name}, if only with an `import public` of the new file"
examples:
  - old: {a.proto: "message Job {}"}
    new: {b.proto: "message Job {}"}
    finds: ["error: a.proto is deleted or renamed"]
  - old: {a.proto: "message Job {}"}
    new: {b.proto: "message Job {}"}
    protect: wire,json,text,source
    finds: []
