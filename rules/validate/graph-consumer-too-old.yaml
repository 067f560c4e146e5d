summary: The release is at least as new as the graph's `min_consumer`.
details: A newer `producer` alone is no obstacle.
subject: graph
when: {consumer: {below: $min_consumer}}
message: "the graph needs GraphDef version {min_consumer} or later, and {registry} is version {consumer}"
help: "use a newer release"
examples:
  - tensorflow: "2.22"
    input: "versions { producer: 2500 min_consumer: 2475 }"
    finds: ["error: the graph needs GraphDef version 2475 or later, and tensorflow@2.22 is version 2474"]
  - {tensorflow: "2.22", input: "versions { producer: 2500 min_consumer: 2474 }", finds: []}
