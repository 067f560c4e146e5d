summary: A message field stays a group, or stays length-prefixed.
details: The two are different wire types, and text format names a group after its type.
subject: field_read
when: {old.kind: message, new.kind: message}
require:
  any:
    - {channel: {in: [json, source]}}
    - {channel: wire, old.delimited: $new.delimited}
    - {channel: text, any: [{lost_key: {set: false}}, {name_changed: true}]}
breaks: [$channel]
message: "field {number} changed from {old.framing} to {new.framing}"
help: "keep {new.key} {old.framing}; an edition says so with features.message_encoding"
witness: value
examples:
  - old: 'syntax = "proto2"; message Job { optional group Step = 1 { optional int32 cost = 2; } }'
    new: 'syntax = "proto2"; message Job { message Step { optional int32 cost = 2; } optional Step step = 1; }'
    finds: ["error: field 1 changed from a group named Step to a length-prefixed message"]
  - old: 'syntax = "proto2"; message Job { optional group Step = 1 { optional int32 cost = 2; } }'
    new: 'edition = "2023"; message Job { message Step { int32 cost = 2; } Step step = 1 [features.message_encoding = DELIMITED]; }'
    finds: []
