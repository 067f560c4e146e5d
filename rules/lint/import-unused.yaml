summary: Every import is used.
details: >
  Everyone who builds the file has to fetch and compile the import, and it cannot be moved or
  deleted.
subject: import_declaration
tags: [hazards]
buf: [IMPORT_USED]
severity: warning
when: {is_public: false}
require: {is_used: true}
message: "nothing from {path} is used"
help: "delete the import of {path}"
examples:
  - schema: 'import "google/protobuf/timestamp.proto"; message Job {}'
    finds: ["warning: nothing from google/protobuf/timestamp.proto is used"]
  - schema: 'import "google/protobuf/timestamp.proto"; message Job { map<string, google.protobuf.Timestamp> at = 1; }'
    finds: []
  - schema: 'import "google/api/field_behavior.proto"; message Job { int32 id = 1 [deprecated = true]; }'
    finds: ["warning: nothing from google/api/field_behavior.proto is used"]
  - schema: 'import "google/api/field_behavior.proto"; message Job { int32 id = 1 [(google.api.field_behavior) = REQUIRED]; }'
    finds: []
  - schema:
      job.proto: "message Job {}"
      all.proto: 'import public "job.proto";'
      run.proto: 'import "all.proto"; message Run { Job job = 1; }'
    finds: []
