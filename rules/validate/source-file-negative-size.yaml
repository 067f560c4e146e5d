summary: No file in DebuggedSourceFiles has a negative size.
subject: message
type: tensorflow.DebuggedSourceFile
require: {fields.bytes: {min: 0}}
message: "bytes is {fields.bytes}, and must not be negative"
help: "set bytes to the size of the file, or leave it out"
examples:
  - type: tensorflow.DebuggedSourceFiles
    input: 'source_files { file_path: "a.py" bytes: -1 }'
    finds: ["error: bytes is -1, and must not be negative"]
  - {type: tensorflow.DebuggedSourceFiles, input: 'source_files { file_path: "a.py" bytes: 0 }', finds: []}
