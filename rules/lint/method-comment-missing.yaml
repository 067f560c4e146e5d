summary: A method has a comment above it.
subject: method_declaration
tags: [style, comments]
buf: [COMMENT_RPC]
severity: warning
when: {has_source: true}
require: {documentation: {empty: false}}
message: "the method {name} has no comment above it"
help: "say what {name} is for, in a comment on the line before it"
examples:
  - schema: "message A {} service Jobs { rpc StartJob(A) returns (A); }"
    finds: ["warning: the method StartJob has no comment above it"]
  - schema: |
      message A {} service Jobs {
      // What it is for.
      rpc StartJob(A) returns (A); }
    finds: []
