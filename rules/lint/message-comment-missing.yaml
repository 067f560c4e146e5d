summary: A message has a comment above it.
subject: message_declaration
tags: [style, comments]
buf: [COMMENT_MESSAGE]
severity: warning
when: {has_source: true}
require: {documentation: {empty: false}}
message: "the message {name} has no comment above it"
help: "say what {name} is for, in a comment on the line before it"
examples:
  - schema: "message JobStep {}"
    finds: ["warning: the message JobStep has no comment above it"]
  - schema: |
      package shop;
      // What it is for.
      message JobStep {}
    finds: []
  - schema: |
      package shop;
      // protocheck:accept field-required kept for old readers
      message JobStep {}
    finds: ["warning: the message JobStep has no comment above it"]
