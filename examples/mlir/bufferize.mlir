// Makes buffers of the tensors in each kernel. The pass one-shot-bufferize would not analyse a
// gpu.func, and would overwrite operands that are still needed.

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["gpu.func"]} in %root : (!op) -> !op
    transform.bufferization.one_shot_bufferize %functions {allow_unknown_ops = true} : (!op) -> !op
    transform.yield
  }
}
