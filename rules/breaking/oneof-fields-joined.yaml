summary: Fields that can be set together do not come to share a oneof.
details: A binary parser keeps only the last of them; JSON and text parsers reject the message.
subject: oneof_read
buf: [FIELD_SAME_ONEOF]
when: {direction: backward}
require: {together: {count: {max: 1}}}
breaks: [$channel]
replaces: [field-oneof-changed, oneof-deleted, oneof-fields-split]
message: "{together} could be set together, and now exclude each other in oneof {oneof.name}"
help: "put only new fields into {oneof.name}, and retire the old ones"
witness: value
examples:
  - old: "message Job { string path = 1; string url = 2; }"
    new: "message Job { oneof input { string path = 1; string url = 2; } }"
    finds: ["error: path, url could be set together, and now exclude each other in oneof input"]
  - old: "message Job { oneof input { string path = 1; } string url = 2; }"
    new: "message Job { oneof input { string path = 1; string url = 2; } }"
    finds: ["error: path, url could be set together, and now exclude each other in oneof input"]
  - old: "message Job { string path = 1; }"
    new: "message Job { oneof input { string path = 1; string url = 2; } }"
    finds: []
