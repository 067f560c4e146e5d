summary: No import is public.
subject: import_declaration
tags: [style]
buf: [IMPORT_NO_PUBLIC]
severity: warning
require: {is_public: false}
message: "{path} is imported publicly"
help: "drop `public`, and import {path} in each file that uses it"
examples:
  - schema: 'import public "google/protobuf/empty.proto";'
    finds: ["warning: google/protobuf/empty.proto is imported publicly"]
  - schema: 'import "google/protobuf/empty.proto"; '
    finds: []
