// Streams put tasks in order.
#pragma once

#include "scheduler.hpp"

namespace stand_in {

struct Stream : Object {
  static constexpr const char* noun = "stream";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_STREAMS;

  /// What its next task has to follow, which can include other streams' work.
  Tasks frontier() const;
  Ref<Task> enqueue(Task task, Tasks after = {});

  bool legacy = false;
  /// Takes turns with the legacy stream.
  bool blocking = true;
  int priority = 0;
  Ref<Task> last;
};

/// These accept the handles of the default streams too.
Ref<Stream> anyStream(CUstream handle);
/// Needs a current context, though not the stream's.
Ref<Stream> streamForWork(CUstream handle);
Ref<Stream> streamHere(CUstream handle);

void forgetStreams(const Context& context);

}  // namespace stand_in
