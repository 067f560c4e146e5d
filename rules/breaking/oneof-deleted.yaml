summary: A oneof keeps its name, which generated code uses and no encoding does.
subject: oneof_pair
buf: [ONEOF_NO_DELETE]
when: {remaining: {empty: false}}
breaks: [source]
replaces: [field-oneof-changed]
message: "oneof {old.name} is renamed or dissolved"
help: "keep {remaining} in a oneof named {old.name}"
examples:
  - old: "message Job { oneof input { string path = 1; string url = 2; } }"
    new: "message Job { oneof source { string path = 1; string url = 2; } }"
    finds: ["error: oneof input is renamed or dissolved"]
  - note: the hidden oneof of an optional field is none
    old: "message Job { optional string path = 1; }"
    new: "message Job { optional string file = 1; }"
    finds: []
