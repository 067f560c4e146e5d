summary: Fields that share a oneof do not become settable together.
details: An old reader keeps only one of them, or rejects the message.
subject: oneof_read
buf: [FIELD_SAME_ONEOF]
severity: warning
when: {direction: forward}
require: {together: {count: {max: 1}}}
breaks: [$channel]
replaces: [field-oneof-changed, oneof-deleted, field-presence-changed]
message: "{together} can now be set together, but exclude each other in an old reader's oneof {oneof.name}"
help: "set at most one of them until every reader has this version"
witness: value
examples:
  - old: "message Job { oneof input { string path = 1; string url = 2; } }"
    new: "message Job { optional string path = 1; optional string url = 2; }"
    protect: wire
    finds: ["warning: path, url can now be set together, but exclude each other in an old reader's oneof input"]
  - old: "message Job { oneof input { string path = 1; string url = 2; } }"
    new: "message Job { oneof source { string path = 1; string url = 2; } }"
    finds: []
