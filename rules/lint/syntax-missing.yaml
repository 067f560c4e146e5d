summary: A file states its syntax or edition.
subject: file_declaration
tags: [style]
buf: [SYNTAX_SPECIFIED]
severity: warning
when: {declares_syntax: false}
message: "{file.name} has no syntax line"
help: 'start it with `syntax = "proto2";`, which is what it is read as'
examples:
  - schema: |
      // protoc assumes proto2 here, as it would with
      /*
      syntax = "proto2";
      */
      message Job {}
    finds: ["warning: example.proto has no syntax line"]
  - schema: 'syntax = "proto2"; message Job {}'
    finds: []
