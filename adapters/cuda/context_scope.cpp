#include "cuda/context_scope.hpp"

#include "cuda/backend.hpp"

namespace urchin::cu {
namespace {

struct ThreadState {
  /// The context that an earlier scope made current and did not restore.
  CUcontext leftCurrent = nullptr;
  /// How many scopes are open.
  int depth = 0;
};
constinit thread_local ThreadState thisThread;

}  // namespace

Status ContextScope::enter(Device& device) {
  UR_TRY_ASSIGN(CUcontext wanted, device.primaryContext());
  CUcontext found = nullptr;
  if (const CUresult result = CU_RESULT(cuCtxGetCurrent, &found); result != CUDA_SUCCESS)
      [[unlikely]] {
    // If the driver has shut down, the caller's next driver call decides whether that is a failure.
    return check(ignoreShutdown(result), "cuCtxGetCurrent");
  }
  ThreadState& state = thisThread;
  if (found != wanted) [[unlikely]] {
    UR_TRY(CU_CALL_UNLESS_SHUT_DOWN(cuCtxSetCurrent, wanted));
    if (found && (found != state.leftCurrent || state.depth != 0)) {
      toRestore_ = found;
    } else {
      state.leftCurrent = wanted;
    }
  }
  ++state.depth;
  entered_ = true;
  return {};
}

void ContextScope::keepCurrent(Device& device) {
  if (thisThread.depth != 1) return;
  for (const Ref<Device>& other : device.platform().devices()) {
    if (!other->hasPrimaryContext() || *other->primaryContext() != toRestore_) continue;
    toRestore_ = nullptr;
    thisThread.leftCurrent = *device.primaryContext();
  }
}

ContextScope::~ContextScope() {
  if (entered_) --thisThread.depth;
  if (!toRestore_) [[likely]]
    return;
  // A destructor cannot report a failure, and the application would go on in the wrong context. So
  // try twice.
  for (int tries = 0; tries < 2; ++tries) {
    if (ignoreShutdown(CU_RESULT(cuCtxSetCurrent, toRestore_)) == CUDA_SUCCESS) return;
  }
  UR_LOG(adapterLog, Warning, "cuCtxSetCurrent could not give the thread its own context back");
}

}  // namespace urchin::cu
