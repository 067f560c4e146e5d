summary: A message keeps or keeps off `message_set_wire_format`, which frames its extensions differently.
subject: generator_option
when: {name: message_set_wire_format}
breaks: [wire]
message: "{name} changed from {old_value} to {new_value}"
help: "keep {name} at {old_value}"
examples:
  - old: 'syntax = "proto2"; message Bag { extensions 4 to 99; }'
    new: 'syntax = "proto2"; message Bag { option message_set_wire_format = true; extensions 4 to 99; }'
    finds: ["error: message_set_wire_format changed from false to true"]
  - old: 'syntax = "proto2"; message Bag { extensions 4 to 99; }'
    new: 'syntax = "proto2"; message Bag { option message_set_wire_format = false; extensions 4 to 99; }'
    finds: []
