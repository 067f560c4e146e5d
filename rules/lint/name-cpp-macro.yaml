summary: No name is a macro that generated C++ includes.
subject: declared_name
tags: [hazards]
severity: warning
lookup: {macros: {table: generated-names, at: [cpp_macros]}}
when:
  any:   # the name of a field is put in lower case
    - {role: {in: [message, enum, enum value, package]}, name: {in: $macros}}
    - {role: field, name: {in: [errno, unix]}}
message: "the {role} name {name} is a macro in C++, so the generated C++ does not compile"
help: "rename {name}, for instance with a prefix"
examples:
  - schema: "enum Token { UNKNOWN = 0; EOF = 1; }"
    finds:
      - "warning: the enum value name EOF is a macro in C++, so the generated C++ does not compile"
  - schema: "message Failure { int32 errno = 1; }"
    finds:
      - "warning: the field name errno is a macro in C++, so the generated C++ does not compile"
  - schema: "enum Token { UNKNOWN = 0; TOKEN_EOF = 1; }"
    finds: []
  - note: protobuf escapes or undefines these
    schema: "enum Token { UNKNOWN = 0; NULL = 1; DEBUG = 2; }"
    finds: []
