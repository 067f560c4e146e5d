summary: No two methods share a request or response type of your own.
details: >
  A field that one method needs then shows up in the other, where it means nothing.
subject: method_type
tags: [hazards]
severity: warning
when: {other_method: {set: true}}
require:
  any:   # shared by design: Empty, Operation and their like, and a resource that methods return
    - {type.package: {in: [google.protobuf, google.longrunning, google.api, google.rpc, google.iam.v1]}}
    - {role: response, type.options.(google.api.resource): {set: true}}
replaces: [method-type-unique]
message: "{method.name} shares its {role} type {type.name} with {other_method.full_name}"
help: "give {method.name} a {named_for_method} of its own, with the same fields"
examples:
  - schema: "message A {} message B {} message C {} service Jobs { rpc Start(A) returns (B); rpc Stop(A) returns (C); }"
    finds:
      - "warning: Start shares its request type A with Jobs.Stop"
      - "warning: Stop shares its request type A with Jobs.Start"
  - schema: "message A {} message B {} message C {} service Jobs { rpc Start(A) returns (B); rpc Echo(C) returns (C); }"
    finds: []
  - schema: 'import "google/protobuf/empty.proto"; message A {} message B {} service Jobs { rpc Start(A) returns (google.protobuf.Empty); rpc Stop(B) returns (google.protobuf.Empty); }'
    finds: []
