summary: An attr's name does not spell a dtype.
subject: op_attr
require: {name_is_dtype: false}
message: "TensorFlow refuses an attr named {attr.name}, which is also a dtype"
help: "rename it, for example to use_{attr.name}"
examples:
  - op: 'name: "Scale" attr { name: "half" type: "bool" }'
    finds: ["error: TensorFlow refuses an attr named half, which is also a dtype"]
  - {op: 'name: "Scale" attr { name: "halve" type: "bool" }', finds: []}
