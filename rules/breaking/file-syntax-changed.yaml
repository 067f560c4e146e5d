summary: A file does not switch between proto2 and proto3, for which generators write different code.
details: A move to an edition is judged only by the features that it changes.
subject: file_pair
buf: [FILE_SAME_SYNTAX]
when: {old.syntax: {in: [proto2, proto3]}, new.syntax: {in: [proto2, proto3]}}
require: {old.syntax: $new.syntax}
breaks: [source]
replaces: [generator-option-changed]
message: "the syntax changed from {old.syntax} to {new.syntax}"
help: "keep {old.syntax}, or move to an edition with features that spell out today's behaviour"
examples:
  - old: "message Job {}"
    new: 'syntax = "proto2"; message Job {}'
    finds: ["error: the syntax changed from proto3 to proto2"]
  - old: "message Job {}"
    new: 'edition = "2023"; message Job {}'
    finds: []
