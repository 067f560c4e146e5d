summary: A oneof has a comment above it.
subject: oneof_declaration
tags: [style, comments]
buf: [COMMENT_ONEOF]
severity: warning
when: {has_source: true}
require: {documentation: {empty: false}}
message: "the oneof {name} has no comment above it"
help: "say what {name} is for, in a comment on the line before it"
examples:
  - schema: "message Job { oneof target { int32 id = 1; } optional int32 size = 2; }"
    finds: ["warning: the oneof target has no comment above it"]
  - schema: |
      message Job {
      // What it is for.
      oneof target { int32 id = 1; } optional int32 size = 2; }
    finds: []
