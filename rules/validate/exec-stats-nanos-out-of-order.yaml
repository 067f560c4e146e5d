summary: A NodeExecStats has its op start, op end and overall end in order, in nanos.
details: >
  Zero counts as not set, since some tracers fill in only the overall end. Micros and nanos are
  rounded separately and can differ by one, so they are never compared with each other.
subject: message
type: tensorflow.NodeExecStats
when:
  any:
    - fields.op_end_rel_nanos: {above: 0, below: $fields.op_start_rel_nanos}
    - fields.all_end_rel_nanos: {above: 0, below: $fields.op_start_rel_nanos}
    - fields.all_end_rel_nanos: {above: 0, below: $fields.op_end_rel_nanos}
message: >
  the times are out of order: op_start_rel_nanos is {fields.op_start_rel_nanos},
  op_end_rel_nanos {fields.op_end_rel_nanos} and all_end_rel_nanos {fields.all_end_rel_nanos}
help: "measure all three from all_start_nanos; none of them is a duration"
examples:
  - type: tensorflow.StepStats
    input: "dev_stats { node_stats { op_start_rel_nanos: 2 op_end_rel_nanos: 9 all_end_rel_nanos: 8 } }"
    finds: ["error: the times are out of order: op_start_rel_nanos is 2, op_end_rel_nanos 9 and all_end_rel_nanos 8"]
  - type: tensorflow.NodeExecStats
    input: ["op_end_rel_nanos: 9 all_end_rel_nanos: 9", "op_start_rel_nanos: 2 all_end_rel_nanos: 9"]
    finds: []
