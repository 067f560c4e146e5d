summary: A NodeExecStats has its op start, op end and overall end in order, in micros.
details: >
  Zero counts as not set, since some tracers fill in only the overall end. Micros and nanos are
  rounded separately and can differ by one, so they are never compared with each other.
subject: message
type: tensorflow.NodeExecStats
when:
  any:
    - fields.op_end_rel_micros: {above: 0, below: $fields.op_start_rel_micros}
    - fields.all_end_rel_micros: {above: 0, below: $fields.op_start_rel_micros}
    - fields.all_end_rel_micros: {above: 0, below: $fields.op_end_rel_micros}
message: >
  the times are out of order: op_start_rel_micros is {fields.op_start_rel_micros},
  op_end_rel_micros {fields.op_end_rel_micros} and all_end_rel_micros {fields.all_end_rel_micros}
help: "measure all three from all_start_micros; none of them is a duration"
examples:
  - type: tensorflow.StepStats
    input: "dev_stats { node_stats { op_start_rel_micros: 2 op_end_rel_micros: 9 all_end_rel_micros: 8 } }"
    finds: ["error: the times are out of order: op_start_rel_micros is 2, op_end_rel_micros 9 and all_end_rel_micros 8"]
  - type: tensorflow.NodeExecStats
    input: ["op_end_rel_micros: 9 all_end_rel_micros: 9", "op_start_rel_micros: 2 all_end_rel_micros: 9"]
    finds: []
