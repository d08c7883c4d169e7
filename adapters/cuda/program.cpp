#include "base/text.hpp"
#include "cuda/backend.hpp"

namespace urchin {
namespace {

/// Returns advice if the result means that the binary does not suit the GPU or its driver.
/// Otherwise the text is empty.
std::string remedyFor(CUresult result, std::string_view log, const Device& device) {
  const int capability = device.limits().computeCapability;
  // PTX for a later GPU that is not in a fatbin gives only INVALID_PTX, with a log that blames
  // `.target`.
  if (result == CUDA_ERROR_NO_BINARY_FOR_GPU ||
      (result == CUDA_ERROR_INVALID_PTX && log.find("specified by .target") != log.npos)) {
    return format("the program has no image for {}, of compute capability {}.{}; build it with {}",
                  device.name(), capability / 10, capability % 10, device.compilerFlags());
  }
  if (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
    return format(
        "the program's PTX is newer than this driver for {}; upgrade the driver, or build with {}",
        cu::driver.versionText(), device.compilerFlags());
  }
  if (result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND) {
    return format("the driver lacks libnvidia-ptxjitcompiler.so.1; install it, or build with {}",
                  device.compilerFlags());
  }
  return {};
}

}  // namespace

Program::Program(Context& context, Handles<Device> devices, cu::Metadata metadata)
    : ProgramWithBuilds(context, devices, ""),
      metadata_(std::move(metadata)),
      builds_(devices.size()),
      modules_(std::make_shared<std::deque<cu::Module>>()) {}

Program::~Program() {
  if (!modules_->empty()) context().queues().keepUntilDone(std::move(modules_));
}

Status Program::fromIL(Context& context, const void*, size_t, const ur_program_properties_t*,
                       Ref<Program>&) {
  return fail(UR_RESULT_ERROR_COMPILER_NOT_AVAILABLE,
              "CUDA takes no SPIR-V; give urProgramCreateWithBinary PTX, a cubin or a fatbin, or "
              "build a SYCL program with {}",
              context.devices()[0].compilerFlags());
}

Status Program::fromCheckedBinaries(Context& context, Handles<Device> devices,
                                    std::span<const std::string_view> binaries,
                                    const ur_program_properties_t* properties,
                                    Ref<Program>& program) {
  UR_TRY(checkDevices(context, devices));
  UR_TRY_ASSIGN(cu::Metadata metadata, cu::Metadata::read(properties));
  Ref<Program> made = make<Program>(context, devices, std::move(metadata));
  for (size_t i = 0; i < devices.size(); ++i) {
    UR_TRY_ASSIGN(made->builds_[i].binary, cu::Binary::of(binaries[i]));
  }
  program = std::move(made);
  return {};
}

Result<cu::Module*> Program::moduleOn(const Device* device) const {
  const std::lock_guard lock(mutex_);
  for (size_t i = 0; i < builds_.size(); ++i) {
    if (builds_[i].module && (!device || device == &devices()[i])) return builds_[i].module;
  }
  return notBuiltFor(device);
}

Status Program::exportNative(ur_native_handle_t& handle) const {
  UR_TRY_ASSIGN(const cu::Module* module, moduleOn(nullptr));
  return storeNativeHandle(module->native, handle);
}

Status Program::runStage(Handles<Device> targets, const char* options,
                         ur_program_binary_type_t type, ur_result_t failure, const Stage& stage) {
  for (Device* device : targets) {
    UR_TRY_ASSIGN(const size_t index, indexOf(*device));
    CU_ENTER(*device);
    cu::Jit jit;
    const std::lock_guard lock(mutex_);
    Status status = jit.readOptions(options ? options : "");
    if (status.ok()) status = stage(jit, *device, builds_[index]);
    if (const std::string remedy = remedyFor(cu::resultOf(status), jit.log(), *device);
        !remedy.empty())
      status = std::move(status).because("{}", remedy);
    UR_TRY(recordOutcome(index, std::move(status), options, jit.log(), type, failure));
  }
  return {};
}

Status Program::load(cu::Jit& jit, Device& device, Build& build) {
  cu::Module& module = modules_->emplace_back(device);
  UR_TRY_ASSIGN(module.native, jit.load(build.binary));
  build.module = &module;
  return {};
}

Status Program::build(Handles<Device> targets, const char* options) {
  return runStage(
      targets, options, UR_PROGRAM_BINARY_TYPE_EXECUTABLE, UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE,
      [&](cu::Jit& jit, Device& device, Build& build) { return load(jit, device, build); });
}

Status Program::compile(Handles<Device> targets, const char* options) {
  return runStage(targets, options, UR_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                  UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE,
                  [](cu::Jit& jit, Device&, Build& build) { return jit.compile(build.binary); });
}

Status Program::link(Context& context, Handles<Device> targets, Handles<Program> inputs,
                     const char* options, Ref<Program>& linked) {
  UR_TRY_ASSIGN(const auto served, devicesForLink(context, targets, inputs));
  cu::Metadata metadata;
  for (const Program* input : inputs) {
    metadata.kernels.insert(input->metadata_.kernels.begin(), input->metadata_.kernels.end());
    metadata.globals.insert(input->metadata_.globals.begin(), input->metadata_.globals.end());
  }
  linked =
      make<Program>(context, Handles<Device>(served.data(), served.size()), std::move(metadata));
  return linked->runStage(linked->devices(), options, UR_PROGRAM_BINARY_TYPE_EXECUTABLE,
                          UR_RESULT_ERROR_PROGRAM_LINK_FAILURE,
                          [&](cu::Jit& jit, Device& device, Build& build) {
                            std::vector<const cu::Binary*> binaries;
                            for (const Program* input : inputs) {
                              UR_TRY_ASSIGN(const size_t index, input->indexOf(device));
                              binaries.push_back(&input->builds_[index].binary);
                            }
                            UR_TRY_ASSIGN(build.binary, jit.link(binaries));
                            return linked->load(jit, device, build);
                          });
}

Status Program::functionAddress(Device& device, Program& program, const char* name,
                                void*& address) {
  UR_TRY_ASSIGN(cu::Module * module, program.moduleOn(&device));
  auto function = module->function(name);
  if (function.ok()) {
    address = (*function)->withoutOffset.native;
    return {};
  }
  address = nullptr;
  return Kernel::explainKernelLookup(function.takeStatus(), program, name);
}

Status Program::globalAddress(Device& device, Program& program, const char* name, size_t* size,
                              void*& address) {
  UR_TRY_ASSIGN(const cu::Module* module, program.moduleOn(&device));
  const auto mapped = program.metadata_.globals.find(name);
  const char* symbol = mapped == program.metadata_.globals.end() ? name : mapped->second.c_str();
  CU_ENTER(device);
  CUdeviceptr start = 0;
  size_t bytes = 0;
  Status status = CU_CALL(cuModuleGetGlobal, &start, &bytes, module->native, symbol);
  if (cu::resultOf(status) == CUDA_ERROR_NOT_FOUND) {
    return std::move(status)
        .withCode(UR_RESULT_ERROR_INVALID_VALUE)
        .because("the program has no variable {}", quoteSymbol(symbol));
  }
  UR_TRY(std::move(status));
  address = pointerTo(start);
  if (size) *size = bytes;
  return {};
}

Status Program::describe(ur_program_info_t name, const Reply<ur_program_info_t>& reply) const {
  switch (name) {
    case UR_PROGRAM_INFO_IL: return reply.withBytes(nullptr, 0);
    case UR_PROGRAM_INFO_BINARY_SIZES:
    case UR_PROGRAM_INFO_BINARIES: {
      std::vector<std::string_view> binaries(builds_.size());
      for (size_t i = 0; i < binaries.size(); ++i) binaries[i] = builds_[i].binary.bytes;
      return answerBinaries(name, reply, binaries);
    }
    case UR_PROGRAM_INFO_NUM_KERNELS:
    case UR_PROGRAM_INFO_KERNEL_NAMES: {
      if (!cu::driver.cuModuleEnumerateFunctions)
        return reply.unsupported("it needs a driver for CUDA 12.4");
      UR_TRY_ASSIGN(const cu::Module* module, moduleOn(nullptr));
      UR_TRY_ASSIGN(const auto names, module->kernelNames());
      return answerKernels(name, reply, names);
    }
    default: return reply.unsupported();
  }
}

}  // namespace urchin
