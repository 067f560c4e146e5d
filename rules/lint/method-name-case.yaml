summary: A method's name is PascalCase.
subject: method_declaration
tags: [style]
buf: [RPC_PASCAL_CASE]
severity: warning
require: {name: $pascal_case}
message: "the method name {name} is not PascalCase"
help: "name it {pascal_case}"
examples:
  - schema: "message A {} service Jobs { rpc start_job(A) returns (A); }"
    finds: ["warning: the method name start_job is not PascalCase"]
  - schema: "message A {} service Jobs { rpc StartJob(A) returns (A); }"
    finds: []
