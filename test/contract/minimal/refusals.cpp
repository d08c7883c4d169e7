// What the host device does not have. Each of these fails and says so; none claims a success.
#include "minimal/backend.hpp"

namespace urchin {
namespace {

Status noInterop(Location where = {}) { return lacks("native handles", where); }

}  // namespace

Status Platform::adopt(ur_native_handle_t, Adapter&, const ur_platform_native_properties_t*,
                       Platform*&) {
  return noInterop();
}
Status Platform::exportNative(ur_native_handle_t&) { return noInterop(); }

Status Device::partition(const ur_device_partition_properties_t&,
                         const Listing<ur_device_handle_t>&) {
  return lacks("sub-devices");
}
Status Device::adopt(ur_native_handle_t, Adapter&, const ur_device_native_properties_t*,
                     Ref<Device>&) {
  return noInterop();
}
Status Device::exportNative(ur_native_handle_t&) { return noInterop(); }

Status Context::adoptNative(ur_native_handle_t, Handles<Device>,
                            const ur_context_native_properties_t*, Ref<Context>&) {
  return noInterop();
}
Status Context::nativeHandle(ur_native_handle_t&) { return noInterop(); }

Status Queue::adopt(ur_native_handle_t, Context&, Device*, const ur_queue_native_properties_t*,
                    Ref<Queue>&) {
  return noInterop();
}
Status Queue::exportNative(ur_queue_native_desc_t*, ur_native_handle_t&) { return noInterop(); }
Status Queue::copyImage(const ImageCopy&, Submission&) { return lacks("images"); }
Status Queue::copyRows(const RowCopy&, Submission&) { return lacks("2D copy of its own"); }

Status Event::adopt(ur_native_handle_t, Context&, const ur_event_native_properties_t*,
                    Ref<Event>&) {
  return noInterop();
}
Status Event::nativeHandle(ur_native_handle_t&) { return noInterop(); }

Status Mem::createImage(Context&, ur_mem_flags_t, const ur_image_format_t&, const ur_image_desc_t&,
                        void*, Ref<Mem>&) {
  return lacks("images");
}
Status Mem::describeImage(ur_image_info_t, const Reply<ur_image_info_t>& reply) const {
  return reply.unsupported();
}
Status Mem::adoptBuffer(ur_native_handle_t, Context&, const ur_mem_native_properties_t*,
                        Ref<Mem>&) {
  return noInterop();
}
Status Mem::adoptImage(ur_native_handle_t, Context&, const ur_image_format_t&,
                       const ur_image_desc_t&, const ur_mem_native_properties_t*, Ref<Mem>&) {
  return noInterop();
}
Status Mem::exportNative(Device*, ur_native_handle_t&) { return noInterop(); }

Status Sampler::createNative(Context&, const ur_sampler_desc_t&, Ref<Sampler>&) {
  return lacks("samplers");
}
Status Sampler::adopt(ur_native_handle_t, Context&, const ur_sampler_native_properties_t*,
                      Ref<Sampler>&) {
  return noInterop();
}
Status Sampler::exportNative(ur_native_handle_t&) { return noInterop(); }

Status Program::fromIL(Context&, const void*, size_t, const ur_program_properties_t*,
                       Ref<Program>&) {
  return lacks("compiler");
}
Status Program::specialize(std::span<const ur_specialization_constant_info_t>) {
  return lacks("specialization constants");
}
Status Program::compile(Handles<Device>, const char*) { return lacks("compiler"); }
Status Program::link(Context&, Handles<Device>, Handles<Program>, const char*, Ref<Program>&) {
  return lacks("linker");
}
Status Program::functionAddress(Device&, Program&, const char*, void*&) {
  return lacks("function pointers");
}
Status Program::globalAddress(Device&, Program&, const char*, size_t*, void*&) {
  return lacks("device globals");
}
Status Program::adopt(ur_native_handle_t, Context&, const ur_program_native_properties_t*,
                      Ref<Program>&) {
  return noInterop();
}
Status Program::exportNative(ur_native_handle_t&) { return noInterop(); }

Status Kernel::adopt(ur_native_handle_t, Context&, Program*, const ur_kernel_native_properties_t*,
                     Ref<Kernel>&) {
  return noInterop();
}
Status Kernel::nativeHandle(ur_native_handle_t&) { return noInterop(); }

// Since `open` fails, the other three are never called.
Result<std::shared_ptr<NativeRecording>> NativeRecording::open(Context&, Device&) {
  return noInterop();
}
ur_native_handle_t NativeRecording::handle() { return 0; }
Status NativeRecording::close() { return noInterop(); }
Status NativeRecording::enqueue(Queue&, Submission&) { return noInterop(); }

}  // namespace urchin
