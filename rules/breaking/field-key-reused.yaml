summary: A JSON or text key is never handed to a different field.
details: A parser tries JSON names before field names, so one field's JSON name can capture another's name.
subject: field_read
when: {key_taker: {set: true}}
warn_when: {old: {set: false}}
breaks: [$channel]
message: "the key {lost_key}, written for {writer.key}, is read as {key_taker.key}"
help: "choose a name and json_name that no other field answers to, now or in stored data"
witness: value
examples:
  - old: 'message Job { string owner = 1 [json_name = "who"]; }'
    new: 'message Job { string owner = 1 [json_name = "who"]; string team = 2 [json_name = "owner"]; }'
    direction: backward
    finds: ["error: the key owner, written for owner, is read as team"]
  - old: 'message Job { string owner = 1 [json_name = "who"]; }'
    new: 'message Job { string owner = 1 [json_name = "who"]; string team = 2; }'
    finds: []
