// Translates the calls on programs, kernels and command buffers.
#pragma once

#include "base/text.hpp"
#include "core/commands/launch.hpp"

namespace urchin::abi {

inline Status programBuild(Context&, Program& program, const char* options) {
  return program.build(program.devices(), options);
}

inline Status programCompile(Context&, Program& program, const char* options) {
  return program.compile(program.devices(), options);
}

inline Status programLink(Context& context, Handles<Program> inputs, const char* options,
                          Ref<Program>& linked) {
  return Program::link(context, context.devices(), inputs, options, linked);
}

inline Status programSetSpecializationConstants(
    Program& program, std::span<const ur_specialization_constant_info_t> constants) {
  for (const auto& [id, size, value] : constants) {
    if (!value) return fail(UR_RESULT_ERROR_INVALID_VALUE, "the value of constant {} is null", id);
  }
  return program.specialize(constants);
}

/// The address of `count` bytes at `offset` in a device global variable, checked against its size.
inline Result<Address> globalRange(Queue& queue, Program& program, const char* name, size_t count,
                                   size_t offset) {
  size_t size = 0;
  void* start = nullptr;
  UR_TRY(Program::globalAddress(queue.device(), program, name, &size, start));
  if (offset > size || count > size - offset) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} bytes at offset {} exceed the {} bytes of {}",
                count, offset, size, quoteSymbol(name));
  }
  return Address(start) + offset;
}

inline Status enqueueDeviceGlobalVariableWrite(Queue& queue, Program& program, const char* name,
                                               size_t count, size_t offset, const void* source,
                                               Submission& submission) {
  UR_TRY_ASSIGN(const Address global, globalRange(queue, program, name, count, offset));
  return enqueue(queue, Copy{global, source, count}, submission);
}

inline Status enqueueDeviceGlobalVariableRead(Queue& queue, Program& program, const char* name,
                                              size_t count, size_t offset, void* target,
                                              Submission& submission) {
  UR_TRY_ASSIGN(const Address global, globalRange(queue, program, name, count, offset));
  return enqueue(queue, Copy{target, global, count}, submission);
}

inline Status kernelSetArgValue(Kernel& kernel, uint32_t index, size_t size, const void*,
                                const void* value) {
  return kernel.setArgument({index, Argument::Kind::Value, value, size});
}

inline Status kernelSetArgLocal(Kernel& kernel, uint32_t index, size_t size, const void*) {
  return kernel.setArgument({index, Argument::Kind::Local, nullptr, size});
}

[[gnu::always_inline]] inline Status kernelSetArgPointer(Kernel& kernel, uint32_t index,
                                                         const void*, const void* pointer) {
  return kernel.setPointer(index, pointer);
}

inline Status kernelSetArgSampler(Kernel& kernel, uint32_t index, const void*, Sampler& sampler) {
  return kernel.setArgument({index, Argument::Kind::Sampler, &sampler});
}

inline Status kernelSetArgMemObj(Kernel& kernel, uint32_t index,
                                 const ur_kernel_arg_mem_obj_properties_t* properties, Mem* mem) {
  return kernel.setArgument(Argument::ofMem(index, mem, properties));
}

inline Status kernelGetSuggestedLocalWorkSize(Kernel& kernel, Queue& queue, uint32_t dimensions,
                                              const size_t* offset, const size_t* global,
                                              size_t& firstSize) {
  UR_TRY_ASSIGN(const NdRange range, NdRange::of(dimensions, offset, global, nullptr));
  UR_TRY_ASSIGN(const Size3 group, kernel.suggestGroup(queue, range));
  std::copy_n(group.begin(), dimensions, &firstSize);
  return {};
}

inline Status commandBufferAppendKernelLaunch(CommandBuffer& buffer, Kernel& kernel,
                                              uint32_t dimensions, const size_t* offset,
                                              const size_t* global, const size_t* local,
                                              Handles<Kernel> alternatives, Recording& recording) {
  UR_TRY_ASSIGN(const NdRange range, NdRange::of(dimensions, offset, global, local));
  return buffer.addLaunch(kernel, range, alternatives, recording);
}

inline Status enqueueCommandBuffer(Queue& queue, CommandBuffer& buffer, Submission& submission) {
  return buffer.submit(queue, submission);
}

/// The only property asks for a low-power wait. That is a hint, so it is ignored.
inline Status enqueueEventsWaitWithBarrierExt(Queue& queue, const ur_exp_enqueue_ext_properties_t*,
                                              Submission& submission) {
  return queue.barrier(submission);
}

}  // namespace urchin::abi
