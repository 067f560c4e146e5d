summary: An enum value has a comment above it.
subject: enum_value_declaration
tags: [style, comments]
buf: [COMMENT_ENUM_VALUE]
severity: warning
when: {has_source: true}
require: {documentation: {empty: false}}
message: "the enum value {name} has no comment above it"
help: "say what {name} is for, in a comment on the line before it"
examples:
  - schema: "enum State { NOT_SET = 0; }"
    finds: ["warning: the enum value NOT_SET has no comment above it"]
  - schema: |
      enum State {
      // What it is for.
      NOT_SET = 0; }
    finds: []
