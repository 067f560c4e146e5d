summary: A field number is never handed to a different field.
details: >
  Binary data carries numbers, not names, so the new field reads what the old one wrote.

  A number counts as handed over when it was reserved; when its field moved or was absent from a
  version in between; when an earlier version or the lock file knows it as another field; or when
  name and type change together and the values do not survive. A retired field that comes back
  unchanged is no reuse, but only an earlier `--against` or the lock file can show that it is one.
subject: field_number
buf: [RESERVED_MESSAGE_NO_DELETE]
lookup: {readers: {table: readable-as, at: [$channel, $writer_form]}}
when:
  restored: false
  any: [{direction: backward}, {old: {set: true}}]
require:
  same_member: true
  any:
    - {type_changed: false}
    - reader_form: {in: $readers}
      contents: {not: damaged}
      any: [{values_fit: true}, {direction: forward}]
breaks: [wire]
replaces:
  - field-renamed
  - field-renumbered
  - field-deleted
  - field-type-changed
  - field-json-name-changed
  - field-key-reused
  - field-cardinality-changed
  - field-presence-changed
  - field-default-changed
  - field-encoding-changed
  - field-utf8-validation-changed
  - field-oneof-changed
  - oneof-fields-joined
  - oneof-fields-split
  - reserved-name-reused
  - reservation-dropped
message: "{new.key} takes number {number}, which was {former}"
help: "leave {number} as it was, or reserved; a field that is new can take {spare_number}"
witness: value
examples:
  - old: "message Job { int64 deadline = 2; }"
    new: "message Job { string owner = 2; }"
    finds: ["error: owner takes number 2, which was int64 deadline"]
  - old: "message Job { reserved 2; }"
    new: "message Job { string owner = 2; }"
    finds: ["error: owner takes number 2, which was reserved"]
  - note: two fields swap numbers
    old: "message Job { string from = 1; string to = 2; }"
    new: "message Job { string from = 2; string to = 1; }"
    finds: ["error: from takes number 2, which was string to", "error: to takes number 1, which was string from"]
  - note: the number lapsed for a version, so this is no rename
    old: ["message Job { string pager = 2; }", "message Job { reserved 2; }"]
    new: "message Job { string owner = 2; }"
    finds: ["error: owner takes number 2, which was string pager"]
  - note: protoc accepts this, and a runtime that loads both files does not
    old: &extended
      a.proto: 'syntax = "proto2"; message Job { extensions 10 to 20; } extend Job { optional int32 cost = 10; }'
    new:
      <<: *extended
      b.proto: 'syntax = "proto2"; import "a.proto"; extend Job { optional string tag = 10; }'
    finds: ["error: [tag] takes number 10, which was int32 [cost]"]
  - note: the retired field is back, unchanged
    old: ["message Job { string pager = 2; }", 'message Job { reserved 2; reserved "pager"; }']
    new: "message Job { string pager = 2; }"
    finds: []
  - note: a rename and a widening, each reported by its own rule
    old: "message Job { int32 size = 2; }"
    new: "message Job { int64 bytes_used = 2; }"
    finds: []
  - old: "message Job { int64 deadline = 2; }"
    new: 'message Job { reserved 2; reserved "deadline"; string owner = 3; }'
    finds: []
