summary: A field keeps its number.
details: Binary data written under one number is an unknown field under the other.
subject: field_read
when: {kept: true, channel: wire}
require: {old.number: $new.number}
breaks: [wire]
message: "{new.key} moved from number {old.number} to {new.number}"
help: "give {new.key} number {old.number} again"
witness: value
examples:
  - old: "message Job { string owner = 1; }"
    new: "message Job { reserved 1; string owner = 2; }"
    finds: ["error: owner moved from number 1 to 2"]
  - old: 'syntax = "proto2"; message Job { extensions 10 to 20; } extend Job { optional int32 cost = 10; }'
    new: 'syntax = "proto2"; message Job { extensions 10 to 20; } extend Job { optional int32 cost = 11; }'
    finds: ["error: [cost] moved from number 10 to 11"]
  - old: "message Job { string owner = 1; int32 size = 2; }"
    new: "message Job { int32 size = 2; string owner = 1; }"
    finds: []
