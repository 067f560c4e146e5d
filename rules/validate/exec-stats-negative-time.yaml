summary: No time in a NodeExecStats is negative.
subject: message
type: tensorflow.NodeExecStats
when:
  any:
    - fields.all_start_micros: {below: 0}
    - fields.op_start_rel_micros: {below: 0}
    - fields.op_end_rel_micros: {below: 0}
    - fields.all_end_rel_micros: {below: 0}
    - fields.all_start_nanos: {below: 0}
    - fields.op_start_rel_nanos: {below: 0}
    - fields.op_end_rel_nanos: {below: 0}
    - fields.all_end_rel_nanos: {below: 0}
    - fields.scheduled_micros: {below: 0}
    - fields.scheduled_nanos: {below: 0}
replaces: [exec-stats-micros-out-of-order, exec-stats-nanos-out-of-order]
message: >
  a time is negative: scheduled, all_start, op_start_rel, op_end_rel and all_end_rel are
  {fields.scheduled_micros}, {fields.all_start_micros}, {fields.op_start_rel_micros}, {fields.op_end_rel_micros}, {fields.all_end_rel_micros} in micros and
  {fields.scheduled_nanos}, {fields.all_start_nanos}, {fields.op_start_rel_nanos}, {fields.op_end_rel_nanos}, {fields.all_end_rel_nanos} in nanos
help: "measure the relative times from all_start, on one clock"
examples:
  - type: tensorflow.NodeExecStats
    input: "op_start_rel_micros: 1 op_end_rel_micros: -2"
    finds: ["error: a time is negative: scheduled, all_start, op_start_rel, op_end_rel and all_end_rel are 0, 0, 1, -2, 0 in micros and 0, 0, 0, 0, 0 in nanos"]
  - {type: tensorflow.NodeExecStats, input: "op_end_rel_micros: 0", finds: []}
