summary: No two declarations get the same identifier in generated code.
subject: generated_clash
tags: [hazards]
severity: warning
when: {languages: {empty: false}}
message: "{declaration.name} and {other.name} both generate {identifiers}"
help: "rename {declaration.full_name}; as it is, the generated {languages} does not compile"
examples:
  - schema: "message Job { repeated string tags = 1; int32 tags_size = 2; }"
    finds: ["warning: tags_size and tags both generate tags_size() in C++"]
  - schema: "message Job { string log = 1; int64 log_bytes = 2; }"
    finds: ["warning: log_bytes and log both generate getLogBytes() in Java"]
  - schema: "message Job { oneof test { int32 id = 1; } string test_case = 2; }"
    finds: ["warning: test_case and test both generate test_case() in C++, getTestCase() in Java"]
  - schema: "message Job { message Step {} } message Job_Step {}"
    finds: ["warning: Job_Step and Step both generate Job_Step in C++, Job_Step in Go"]
  - schema: "enum Limit { MAX = 0; MAX_VALUE = 1; }"
    finds: ["warning: MAX_VALUE and MAX both generate MAX_VALUE in Java"]
  - schema: "message Job { bytes log = 1; int64 log_bytes = 2; int32 id = 3; bool has_id = 4; }"
    finds: []
  - note: the generators settle these themselves
    schema: "syntax = 'proto2'; message Job { repeated string tags = 1; optional int32 tags_count = 2; optional int32 id = 3; optional int32 _id = 4; }"
    finds: []
