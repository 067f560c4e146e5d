summary: A string does not start or stop being validated as UTF-8.
details: >
  A proto2 string may hold any bytes, and a validating parser then rejects the whole message.
  Pure-Python protobuf validates every string; the specification decides here.
subject: field_read
buf: [FIELD_SAME_UTF8_VALIDATION]
when:
  kept: true
  type_changed: false
  old.validates_utf8: {not: $new.validates_utf8}
  any: [{channel: wire, reader.validates_utf8: true}, {channel: source}]
warn_when: {direction: forward}
breaks: [$channel]
message: "UTF-8 validation of {new.key} changed from {old.validates_utf8} to {new.validates_utf8}"
help: "in an edition, keep the old behaviour with features.utf8_validation"
witness: value
examples:
  - old: 'syntax = "proto2"; message Job { repeated string tags = 1; }'
    new: "message Job { repeated string tags = 1; }"
    finds: ["error: UTF-8 validation of tags changed from false to true"]
  - old: "message Job { map<string, int32> tags = 1; }"
    new: 'syntax = "proto2"; message Job { map<string, int32> tags = 1; }'
    protect: wire
    finds: ["warning: UTF-8 validation of tags changed from true to false"]
  - old: "message Job { repeated string tags = 1; }"
    new: 'edition = "2023"; message Job { repeated string tags = 1; }'
    finds: []
