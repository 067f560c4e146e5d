summary: The release is not among the graph's `bad_consumers`.
subject: graph
when: {consumer: {in: $bad_consumers}}
message: "the graph lists GraphDef version {consumer}, that of {registry}, in bad_consumers"
help: "use another release"
examples:
  - tensorflow: "2.22"
    input: "versions { bad_consumers: 2474 }"
    finds: ["error: the graph lists GraphDef version 2474, that of tensorflow@2.22, in bad_consumers"]
  - {tensorflow: "2.22", input: "versions { bad_consumers: 2473 }", finds: []}
