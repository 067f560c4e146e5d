summary: A message has every field that its schema declares `required`.
subject: message_required_field
require: {is_set: true}
message: "{owner} lacks its required field {name}"
help: "set {name}; parsers refuse the whole message without it"
examples:
  - schema: &job 'syntax = "proto2"; message Job { required int32 size = 1; optional Job next = 2; }'
    type: Job
    input: "size: 1 next {}"
    finds: ["error: Job lacks its required field size"]
  - {schema: *job, type: Job, input: "size: 0", finds: []}
