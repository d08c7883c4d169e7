// Contexts, each thread's stack of them, and peer access.
#include <array>

#include "memory.hpp"
#include "streams.hpp"

namespace stand_in {
namespace {

/// Has no destructor, so that it serves calls made while its thread ends.
struct ContextStack {
  std::array<CUcontext, 64> entries;
  size_t depth;

  CUcontext top() const { return depth ? entries[depth - 1] : nullptr; }

  void push(CUcontext context) {
    REFUSE_UNLESS(depth < entries.size(), OUT_OF_MEMORY, Caller, "contexts are never popped");
    entries[depth++] = context;
  }
};

thread_local ContextStack contextStack;

struct PrimaryContexts : std::map<int, Ref<Context>> {};

Ref<Context> primaryContext(CUdevice device) {
  Ref<Context>& context = the<PrimaryContexts>()[checkedDevice(device)];
  if (!context) {
    context = create<Context>();
    context->device = device;
    context->primary = true;
  }
  return context;
}

void dropReference(const Ref<Context>& context) {
  if (context->retains == 1) drain(*context);
  if (--context->retains != 0) return;
  std::erase_if(the<Handles>().live, [&](auto& entry) { return entry.second->context == context; });
  std::erase_if(the<AddressSpace>().allocations,
                [&](auto& entry) { return entry.second->context == context; });
  forgetStreams(*context);
  context->peers.clear();
  context->fault = CUDA_SUCCESS;
}

}  // namespace

Ref<Object> lookUp(uint64_t handle) {
  auto found = the<Handles>().live.find(handle);
  return found == the<Handles>().live.end() ? nullptr : found->second;
}

Ref<Context> activeContext(CUcontext handle) {
  auto context = find<Context>(handle);
  REFUSE_UNLESS(context->retains, CONTEXT_IS_DESTROYED, CallerLoudly, "the context is destroyed");
  return context;
}

Ref<Context> current() {
  REFUSE_UNLESS(contextStack.depth, INVALID_CONTEXT, CallerLoudly, "no context is current");
  auto context = activeContext(contextStack.top());
  context->checkHealth();
  return context;
}

void requireCurrent(const Object& object, const char* noun) {
  auto context = current();
  REFUSE_UNLESS(object.context == context, INVALID_HANDLE, CallerLoudly,
                "the %s belongs to a context of device %d, but another, of device %d, is current",
                noun, object.context->device, context->device);
}

}  // namespace stand_in

using namespace stand_in;

CUresult cuDevicePrimaryCtxRetain(CUcontext* out, CUdevice device) {
  return enter(__func__, [&] {
    auto context = primaryContext(device);
    give(at(out), *context);
    ++context->retains;
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return enter<Entry::Destroying>(__func__, [&] {
    auto context = primaryContext(device);
    REFUSE_UNLESS(context->retains, INVALID_CONTEXT, CallerLoudly, "the context is not retained");
    dropReference(context);
  });
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* active) {
  return enter(__func__, [&] {
    at(active) = primaryContext(device)->retains != 0;
    at(flags) = 0;
  });
}

CUresult cuCtxCreate_v2(CUcontext* out, unsigned flags, CUdevice device) {
  return enter(__func__, [&] {
    REQUIRE(out && !(flags & ~CU_CTX_FLAGS_MASK), "a null result or unknown flags");
    checkedDevice(device);
    auto context = create<Context>();
    context->device = device;
    context->retains = 1;
    give(*out, *context);
    contextStack.push(*out);
  });
}

CUresult cuCtxDestroy(CUcontext handle) {
  return enter<Entry::Destroying>(__func__, [&] {
    auto context = activeContext(handle);
    REFUSE_UNLESS(!context->primary, INVALID_CONTEXT, Caller, "the context is a primary one");
    dropReference(context);
    if (contextStack.top() == handle) --contextStack.depth;
  });
}

CUresult cuCtxGetCurrent(CUcontext* out) {
  return enter(__func__, [&] { at(out) = contextStack.top(); });
}

CUresult cuCtxSetCurrent(CUcontext handle) {
  return enter(__func__, [&] {
    if (handle) find<Context>(handle);
    if (contextStack.depth) --contextStack.depth;
    if (handle) contextStack.push(handle);
  });
}

CUresult cuCtxPushCurrent(CUcontext handle) {
  return enter(__func__, [&] {
    find<Context>(handle);
    contextStack.push(handle);
  });
}

CUresult cuCtxPopCurrent(CUcontext* out) {
  return enter(__func__, [&] {
    REFUSE_UNLESS(contextStack.depth, INVALID_CONTEXT, CallerLoudly, "no context is current");
    if (out) *out = contextStack.top();
    --contextStack.depth;
  });
}

/// Nothing is ever captured, so the mode is only kept.
CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  return enter(__func__, [&] {
    static thread_local CUstreamCaptureMode kept = CU_STREAM_CAPTURE_MODE_GLOBAL;
    REQUIRE(mode, "the mode is null");
    std::swap(*mode, kept);
  });
}

CUresult cuCtxGetDevice(CUdevice* out) {
  return enter(__func__, [&] { at(out) = current()->device; });
}

CUresult cuCtxSynchronize() {
  return enter(__func__, [&] {
    auto context = current();
    drain(*context);
    shrinkPools();
    context->checkHealth();
  });
}

CUresult cuCtxEnablePeerAccess(CUcontext handle, unsigned flags) {
  return enter(__func__, [&] {
    auto context = current(), peer = activeContext(handle);
    REQUIRE(flags == 0, "the flags must be 0");
    REFUSE_UNLESS(peer != context, INVALID_CONTEXT, Caller, "the peer is the current context");
    REFUSE_UNLESS(peer->device != context->device, PEER_ACCESS_UNSUPPORTED, Nobody,
                  "both contexts are on one device");
    REFUSE_UNLESS(context->peers.insert(peer->handle).second, PEER_ACCESS_ALREADY_ENABLED, Nobody,
                  "access is already enabled");
  });
}

CUresult cuCtxDisablePeerAccess(CUcontext handle) {
  return enter(__func__, [&] {
    REFUSE_UNLESS(current()->peers.erase(activeContext(handle)->handle), PEER_ACCESS_NOT_ENABLED,
                  Nobody, "access is not enabled");
  });
}
