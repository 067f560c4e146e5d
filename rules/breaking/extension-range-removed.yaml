summary: A message keeps its extension ranges, on which other people's files may build.
subject: message_pair
buf: [EXTENSION_MESSAGE_NO_DELETE]
require: {lost_extension_numbers: {empty: true}}
breaks: [source]
message: "extensions may no longer take {lost_extension_numbers}"
help: "declare `extensions {lost_extension_numbers};` again"
examples:
  - old: 'syntax = "proto2"; message Job { extensions 10 to 20; }'
    new: 'syntax = "proto2"; message Job { extensions 10 to 15; }'
    finds: ["error: extensions may no longer take 16 to 20"]
  - old: 'syntax = "proto2"; message Job { extensions 10 to 15, 16 to 20; }'
    new: 'syntax = "proto2"; message Job { extensions 10 to max; }'
    finds: []
