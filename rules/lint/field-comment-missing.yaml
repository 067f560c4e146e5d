summary: A field has a comment above it.
subject: field_declaration
tags: [style, comments]
buf: [COMMENT_FIELD]
severity: warning
when: {has_source: true, is_group: false}
require: {documentation: {empty: false}}
message: "the field {name} has no comment above it"
help: "say what {name} is for, in a comment on the line before it"
examples:
  - schema: "message Job { int32 run_id = 1; }"
    finds: ["warning: the field run_id has no comment above it"]
  - schema: |
      message Job {
      // What it is for.
      int32 run_id = 1; }
    finds: []
