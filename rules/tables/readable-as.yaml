# Channel, then the writer's form: the forms that read it back intact, for every value that both
# can hold. A form is a scalar type, `enum`, `message`, `group` (on the wire), `wrapper`
# (google.protobuf.Int32Value and its kin, which in JSON are their scalar) or, in JSON, the name
# of a well-known type with a form of its own. The tests try each cell on the runtime.
default: []
wire:
  int32: &varint [int32, int64, uint32, uint64, bool, enum]
  int64: *varint
  uint32: *varint
  uint64: *varint
  bool: *varint
  enum: *varint
  sint32: &zigzag [sint32, sint64, bool]
  sint64: *zigzag
  fixed32: &four-bytes [fixed32, sfixed32]
  sfixed32: *four-bytes
  fixed64: &eight-bytes [fixed64, sfixed64]
  sfixed64: *eight-bytes
  float: [float]
  double: [double]
  string: &bytes [string, bytes, message]
  bytes: *bytes
  message: [string, bytes, message, wrapper]
  wrapper: [message, wrapper]
  group: [group]
json:
  int32: &json-integer
    [int32, int64, uint32, uint64, sint32, sint64, fixed32, fixed64, sfixed32, sfixed64, float, double, enum]
  int64: *json-integer
  uint32: *json-integer
  uint64: *json-integer
  sint32: *json-integer
  sint64: *json-integer
  fixed32: *json-integer
  fixed64: *json-integer
  sfixed32: *json-integer
  sfixed64: *json-integer
  float: &json-decimal
    [int32, int64, uint32, uint64, sint32, sint64, fixed32, fixed64, sfixed32, sfixed64, float, double]
  double: *json-decimal
  bool: [bool]
  enum: [enum]
  string: [string]
  bytes: [bytes]
  message: [message]
text:
  int32: &text-integer
    [int32, int64, uint32, uint64, sint32, sint64, fixed32, fixed64, sfixed32, sfixed64, float, double, enum, bool]
  int64: *text-integer
  uint32: *text-integer
  uint64: *text-integer
  sint32: *text-integer
  sint64: *text-integer
  fixed32: *text-integer
  fixed64: *text-integer
  sfixed32: *text-integer
  sfixed64: *text-integer
  float: [float, double]
  double: [float, double]
  bool: [bool]
  enum: [enum]
  string: [string, bytes]
  bytes: [string, bytes]
  message: [message, wrapper]
  wrapper: [message, wrapper]
