summary: A service has a comment above it.
subject: service_declaration
tags: [style, comments]
buf: [COMMENT_SERVICE]
severity: warning
when: {has_source: true}
require: {documentation: {empty: false}}
message: "the service {name} has no comment above it"
help: "say what {name} is for, in a comment on the line before it"
examples:
  - schema: "service JobService {}"
    finds: ["warning: the service JobService has no comment above it"]
  - schema: |
      package shop;
      // What it is for.
      service JobService {}
    finds: []
