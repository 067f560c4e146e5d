summary: An enum has a comment above it.
subject: enum_declaration
tags: [style, comments]
buf: [COMMENT_ENUM]
severity: warning
when: {has_source: true}
require: {documentation: {empty: false}}
message: "the enum {name} has no comment above it"
help: "say what {name} is for, in a comment on the line before it"
examples:
  - schema: "enum JobState { A = 0; }"
    finds: ["warning: the enum JobState has no comment above it"]
  - schema: |
      package shop;
      // What it is for.
      enum JobState { A = 0; }
    finds: []
