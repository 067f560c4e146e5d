summary: A number that is skipped is reserved.
details: >
  A skipped number is often that of a deleted field. Whoever takes it next reads old data as
  something else. Long gaps, jumps to the start of a new block, even steps and bit flags are taken
  to be deliberate.
subject: numbering_gap
tags: [hazards]
severity: warning
require:
  any:
    - {size: {min: 10}}
    - {size: {min: 2}, resumes_at: {matches: '0$|^16$'}}   # a new block; 16 starts two-byte tags
    - {size: {min: 3}, resumes_at: {matches: '1$'}}
    - {numbering.step: {min: 5}}
    - {numbering.owner_kind: enum, numbering.are_bits: true, numbering.highest: {min: 8}}
    - {numbering.owner_kind: enum, next_name_has_number: true}
message: "{numbering.name} skips {numbers} without reserving it"
help: "add `reserved {numbers};` to {numbering.name}, with the old names if it had any"
examples:
  - schema: "message Job { int32 id = 1; string owner = 3; }"
    finds: ["warning: Job skips 2 without reserving it"]
  - schema: "enum State { STATE_UNSPECIFIED = 0; STATE_DONE = 3; }"
    finds: ["warning: State skips 1 to 2 without reserving it"]
  - schema: "message Job { int32 id = 1; reserved 2; string owner = 3; }"
    finds: []
  - schema: 'syntax = "proto2"; message Job { optional int32 id = 1; extensions 2 to 3; optional int32 size = 4; }'
    finds: []
  - note: numbering in blocks
    schema: "message Job { int32 id = 1; string owner = 10; string host = 16; string note = 21; int32 debug = 555; }"
    finds: []
  - note: bit flags
    schema: "enum Mode { MODE_UNSPECIFIED = 0; READ = 1; WRITE = 2; RUN = 4; LIST = 8; }"
    finds: []
  - note: even steps
    schema: "enum Level { LEVEL_UNSPECIFIED = 0; LOW = 5; HIGH = 15; }"
    finds: []
  - note: the number is the meaning
    schema: "enum Depth { DEPTH_UNSPECIFIED = 0; BITS_3 = 3; BITS_6 = 6; }"
    finds: []
