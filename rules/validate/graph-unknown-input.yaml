summary: Every input, function result and signature tensor names something that is there.
subject: graph_edge
require: {source_exists: true}
warn_when: {imported: false}
message: 'the {role} "{text}" names nothing: there is no node "{source}"'
help: "correct the name, or restore that node"
examples:
  - input: 'node { name: "a" op: "NoOp" input: "^b" }'
    finds: ['error: the input "^b" names nothing: there is no node "b"']
  - {input: 'node { name: "a" op: "NoOp" input: "^b" } node { name: "b" op: "NoOp" }', finds: []}
