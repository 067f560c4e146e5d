summary: No field becomes required by `google.api.field_behavior`.
details: Servers that follow the annotation reject the requests of clients that predate it.
subject: field_pair
when:
  directions: {contains: backward}
  new.options.(google.api.field_behavior): {contains: REQUIRED}
require: {old.options.(google.api.field_behavior): {contains: REQUIRED}}
breaks: [wire, json]
message: "{new.key} is now marked REQUIRED, and old clients may not send it"
help: "mark {new.key} OPTIONAL, and give its absence the meaning that it has today"
examples:
  - old: "message Job { string owner = 1; }"
    new: 'import "google/api/field_behavior.proto"; message Job { string owner = 1 [(google.api.field_behavior) = REQUIRED]; }'
    finds: ["error: owner is now marked REQUIRED, and old clients may not send it"]
  - old: 'import "google/api/field_behavior.proto"; message Job { string owner = 1 [(google.api.field_behavior) = REQUIRED]; }'
    new: 'import "google/api/field_behavior.proto"; message Job { string owner = 1 [(google.api.field_behavior) = OPTIONAL]; }'
    finds: []
