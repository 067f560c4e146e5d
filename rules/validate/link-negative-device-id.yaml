summary: An InterconnectLink's `device_id` is not negative.
subject: message
type: tensorflow.InterconnectLink
require: {fields.device_id: {min: 0}}
message: "device_id is {fields.device_id}, and must not be negative"
help: "give the index of the device at the other end of the link"
examples:
  - type: tensorflow.DeviceLocality
    input: "links { link { device_id: -1 } }"
    finds: ["error: device_id is -1, and must not be negative"]
  - {type: tensorflow.InterconnectLink, input: "device_id: 0 strength: 1", finds: []}
