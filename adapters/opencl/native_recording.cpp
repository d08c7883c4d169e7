#include "opencl/backend.hpp"

namespace urchin {

NativeRecording::Parts::~Parts() {
  if (buffer) extensions->clReleaseCommandBufferKHR(buffer);
}

NativeRecording::NativeRecording(Context& context) : context_(context) {
  parts_->extensions = &context.extensions();
}

NativeRecording::~NativeRecording() {
  if (parts_->buffer) context_->keepUntilDrained(parts_->queue.get(), parts_);
}

Result<std::shared_ptr<NativeRecording>> NativeRecording::open(Context& context, Device& device) {
  const cl::Extensions& driver = context.extensions();
  if (!device.has("cl_khr_command_buffer") || !driver.clCreateCommandBufferKHR ||
      !driver.clReleaseCommandBufferKHR)
    return cl::lacks("cl_khr_command_buffer");
  UR_TRY(context.holdSubDevice(device));
  context.expose();
  auto recording = std::make_shared<NativeRecording>(context);
  Parts& parts = *recording->parts_;
  const auto required = device.info(CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR)
                            .as<cl_command_queue_properties>()
                            .valueOr(0);
  UR_TRY_ASSIGN(parts.queue,
                CL_CREATE(clCreateCommandQueue, context.native(), device.native(), required));
  cl_int code = CL_SUCCESS;
  const cl::Call call;
  parts.buffer = driver.clCreateCommandBufferKHR(1, parts.queue.out(), nullptr, &code);
  UR_TRY(call.check(code, "clCreateCommandBufferKHR"));
  return recording;
}

Status NativeRecording::close() {
  return CL_EXTENSION_CALL(*parts_->extensions, clFinalizeCommandBufferKHR, parts_->buffer);
}

Status NativeRecording::enqueue(Queue& queue, Submission& submission) {
  // Drivers refuse to enqueue a command buffer that is still pending.
  UR_TRY(CL_CALL(clFinish, parts_->queue.get()));
  submission.reach.isUnknown = true;
  return queue
      .runOnOtherQueue(submission, parts_->queue.get(),
                       [&](const cl_event* start, cl_event* end) {
                         return CL_EXTENSION_CALL(*parts_->extensions, clEnqueueCommandBufferKHR, 0,
                                                  nullptr, parts_->buffer, 1, start, end);
                       })
      .takeStatus();
}

}  // namespace urchin
