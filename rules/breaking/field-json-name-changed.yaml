summary: A field keeps its JSON name.
subject: field_read
buf: [FIELD_SAME_JSON_NAME]
when: {kept: true, name_changed: false, channel: json, old.json_name: {not: $new.json_name}}
require: {lost_key: {set: false}}
breaks: [json]
replaces: [field-key-reused]
message: "the JSON name of {new.key} changed from {old.json_name} to {new.json_name}"
help: 'set [json_name = "{old.json_name}"]'
witness: value
examples:
  - old: "message Job { string run_as = 1; }"
    new: 'message Job { string run_as = 1 [json_name = "user"]; }'
    finds: ["error: the JSON name of run_as changed from runAs to user"]
  - old: "message Job { string run_as = 1; }"
    new: 'message Job { string run_as = 1 [json_name = "runAs"]; }'
    finds: []
