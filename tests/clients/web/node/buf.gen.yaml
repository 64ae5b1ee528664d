version: v2
plugins:
  - local: protoc-gen-es
    out: gen
    opt: [target=js, import_extension=js]
