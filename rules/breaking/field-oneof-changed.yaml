summary: A field stays in its oneof, or outside any.
details: Generated code reaches the two kinds differently. Whether data is hurt is `oneof-fields-joined`'s concern.
subject: field_pair
buf: [FIELD_SAME_ONEOF]
when: {kept: true}
require: {old.oneof.name: $new.oneof.name}
breaks: [source]
message: "the oneof of {new.key} changed from {old.oneof.name} to {new.oneof.name}"
help: "leave {new.key} where it was, and add a new field in the new place"
examples:
  - old: "message Job { optional string path = 1; }"
    new: "message Job { oneof input { string path = 1; } }"
    finds: ["error: the oneof of path changed from none to input"]
  - old: "message Job { oneof input { string path = 1; } }"
    new: "message Job { oneof input { string path = 1; string url = 2; } }"
    finds: []
