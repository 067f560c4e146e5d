summary: The graph's producer is one that the release still accepts.
subject: graph
when: {producer: {below: $min_producer}}
message: "the graph's producer is version {producer}, and {registry} accepts {min_producer} or later"
help: "export the graph again with a newer release"
examples:
  - tensorflow: "2.22"
    input: "versions { producer: -1 }"
    finds: ["error: the graph's producer is version -1, and tensorflow@2.22 accepts 0 or later"]
  - {tensorflow: "2.22", input: "versions { producer: 0 }", finds: []}
