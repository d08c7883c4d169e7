#include "core/queue/host_task.hpp"
#include "core/streams/submit.hpp"
#include "cuda/copy_and_fill.hpp"

namespace urchin {

Status Queue::createNative(Context& context, Device& device, ur_queue_flags_t flags,
                           const ur_queue_properties_t*, Ref<Queue>& queue) {
  UR_TRY(checkFlags(flags));
  // Enter the context now, so that a GPU that cannot be opened fails here, and the application's
  // own CUDA calls find a current context.
  CU_ENTER(device);
  queue = make<Queue>(context, device, flags);
  return {};
}

Status Queue::adopt(ur_native_handle_t handle, Context& context, Device* given,
                    const ur_queue_native_properties_t* properties, Ref<Queue>& queue) {
  auto* stream = reinterpret_cast<CUstream>(handle);
  Device* device = given ? given : &context.devices()[0];
  // A default stream has the same handle in every context, so it does not identify a device.
  const bool isDefault = !stream || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD;
  if (!isDefault) {
    CUcontext owner = nullptr;
    UR_TRY(CU_CALL(cuStreamGetCtx, stream, &owner));
    UR_TRY_ASSIGN(device, Device::find(owner));
  }
  UR_TRY(context.require(*device));
  queue = make<Queue>(context, *device, flagsForAdopted(properties));
  const bool borrowed = isDefault || !ownsNative(properties);
  UR_TRY_ASSIGN(auto adopted, Stream::adopt(*device, stream, !borrowed));
  queue->adoptStream(std::move(adopted), borrowed);
  return {};
}

Status Queue::exportNative(ur_queue_native_desc_t*, ur_native_handle_t& handle) {
  if (Stream* own = streamOfNativeCommand()) return storeNativeHandle(own->exportNative(), handle);
  CU_ENTER(device());
  UR_TRY_ASSIGN(Stream * stream, expose());
  // A library such as cuBLAS makes its objects in the current context, which must be the stream's.
  contextScope.keepCurrent(device());
  return storeNativeHandle(stream->exportNative(), handle);
}

bool Queue::canFill(const Fill& fill) {
  // Each memset is a pass over the memory. Beyond this many, filling by copies is faster.
  constexpr size_t kMaxMemsets = 32;
  // A buffer's storage is aligned for any word size, so only the offset within it matters.
  const size_t origin = fill.to.buffer ? fill.to.buffer->layout().origin : 0;
  return cu::StridedFill(origin + fill.to.offset, fill.pattern, fill.bytes).count() <= kMaxMemsets;
}

Status Queue::runOnHost(std::unique_ptr<HostTask> task, Submission& submission) {
  return submit(submission, [&](CommandEncoder& encoder) {
    return encoder.stream().runOnHost(std::move(task));
  });
}

Status Queue::launch(const Launch& launch, Submission& submission) {
  Kernel& kernel = *launch.kernel;
  return submitWithFastPath(submission, [&](CommandEncoder& encoder) {
    cu::LaunchConfig config;
    UR_TRY(kernel.prepareLaunch(device(), launch, config));
    if (config.usesMemObjects) {
      UR_TRY(kernel.forEachMemObject(
          [&](Mem& mem, bool writes) { return mem.migrateFor(encoder, writes).takeStatus(); }));
    }
    UR_TRY(kernel.launch(device(), config, launch, encoder.native()));
    encoder.stream().launches().add(kernel.internedName());
    return Status();
  });
}

}  // namespace urchin
