#include "base/text.hpp"
#include "cuda/backend.hpp"

namespace urchin {
namespace {

/// Empty unless the result says that the image and the GPU or its driver do not match.
std::string remedyFor(CUresult result, std::string_view log, const Device& device) {
  const int capability = device.limits().capability;
  // Bare PTX for a later GPU is only invalid, and the assembler then blames its target.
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
    : ProgramBase(context, devices, ""),
      metadata_(std::move(metadata)),
      builds_(devices.size()),
      modules_(std::make_shared<std::deque<cu::Module>>()) {}

Program::~Program() {
  if (!modules_->empty()) context().queues().keepUntilDone(std::move(modules_));
}

Status Program::fromIL(Context& context, const void*, size_t, const ur_program_properties_t*,
                       Ref<Program>&) {
  return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE,
              "CUDA takes no SPIR-V; give urProgramCreateWithBinary PTX, a cubin or a fatbin, or "
              "build a SYCL program with {}",
              context.devices()[0].compilerFlags());
}

Status Program::fromBinaries(Context& context, Handles<Device> devices, std::span<size_t> sizes,
                             std::span<const uint8_t*> binaries,
                             const ur_program_properties_t* properties, Ref<Program>& program) {
  if (devices.empty()) return fail(UR_RESULT_ERROR_INVALID_SIZE, "a program needs a device");
  UR_TRY_ASSIGN(cu::Metadata metadata, cu::Metadata::read(properties));
  Ref<Program> made = make<Program>(context, devices, std::move(metadata));
  for (size_t i = 0; i < devices.size(); ++i) {
    UR_TRY(context.require(devices[i]));
    if (!binaries[i]) return fail(UR_RESULT_ERROR_INVALID_NULL_POINTER, "binary {} is null", i);
    UR_TRY_ASSIGN(made->builds_[i].binary,
                  cu::Binary::of({reinterpret_cast<const char*>(binaries[i]), sizes[i]}));
  }
  program = std::move(made);
  return {};
}

Result<size_t> Program::indexOf(const Device& device) const {
  const auto* found = std::find(devices().begin(), devices().end(), &device);
  if (found != devices().end()) return static_cast<size_t>(found - devices().begin());
  return fail(UR_RESULT_ERROR_INVALID_DEVICE, "the program has no binary for GPU {}",
              device.native());
}

Result<cu::Module*> Program::moduleOn(const Device* device) const {
  const std::lock_guard lock(mutex_);
  for (size_t i = 0; i < builds_.size(); ++i) {
    if (builds_[i].module && (!device || device == &devices()[i])) return builds_[i].module;
  }
  return fail(UR_RESULT_ERROR_INVALID_PROGRAM_EXECUTABLE, "the program is not built for {}",
              device ? format("GPU {}", device->native()) : "any GPU");
}

Status Program::exportNative(ur_native_handle_t& handle) const {
  UR_TRY_ASSIGN(const cu::Module* module, moduleOn(nullptr));
  return cu::give(module->native, handle);
}

Status Program::run(Handles<Device> targets, const char* options, ur_result_t failure,
                    const Step& step) {
  for (Device* device : targets) {
    UR_TRY_ASSIGN(const size_t index, indexOf(*device));
    CU_ENTER(*device);
    cu::Jit jit;
    std::unique_lock lock(mutex_);
    Build& build = builds_[index];
    build.options = options ? options : "";
    Status status = jit.readOptions(build.options);
    if (status.ok()) status = step(jit, *device, build);
    build.log = jit.log();
    build.status = status.ok() ? UR_PROGRAM_BUILD_STATUS_SUCCESS : UR_PROGRAM_BUILD_STATUS_ERROR;
    if (status.ok()) continue;
    // The SYCL runtime shows nothing but the log, so that must hold the whole reason.
    if (const std::string remedy = remedyFor(cu::resultOf(status), build.log, *device);
        !remedy.empty())
      status = std::move(status).because("{}", remedy);
    const std::string driverLog = build.log;
    build.log = trim(format("{}\n{}", status.failure().message, driverLog));
    lock.unlock();
    if (!driverLog.empty())
      status = std::move(status).because("the log for {} is:\n{}", device->name(), driverLog);
    const bool isDevices = status.code() == UR_RESULT_ERROR_DEVICE_LOST ||
                           status.code() == UR_RESULT_ERROR_OUT_OF_DEVICE_MEMORY;
    return isDevices ? std::move(status) : std::move(status).withCode(failure);
  }
  return {};
}

Status Program::load(cu::Jit& jit, Device& device, Build& build) {
  cu::Module& module = modules_->emplace_back(device);
  UR_TRY_ASSIGN(module.native, jit.load(build.binary));
  build.module = &module;
  build.type = UR_PROGRAM_BINARY_TYPE_EXECUTABLE;
  return {};
}

Status Program::build(Handles<Device> targets, const char* options) {
  return run(targets, options, UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE,
             [&](cu::Jit& jit, Device& device, Build& build) { return load(jit, device, build); });
}

Status Program::compile(Handles<Device> targets, const char* options) {
  return run(targets, options, UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE,
             [](cu::Jit& jit, Device&, Build& build) {
               UR_TRY(jit.compile(build.binary));
               if (!build.module) build.type = UR_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
               return Status();
             });
}

Status Program::link(Context& context, Handles<Device> targets, Handles<Program> inputs,
                     const char* options, Ref<Program>& linked) {
  if (inputs.empty()) return fail(UR_RESULT_ERROR_INVALID_SIZE, "there is no program to link");
  cu::Metadata metadata;
  for (const Program* input : inputs) {
    metadata.kernels.insert(input->metadata_.kernels.begin(), input->metadata_.kernels.end());
    metadata.globals.insert(input->metadata_.globals.begin(), input->metadata_.globals.end());
  }
  // The plain call names all of the context's devices, though the inputs may be for fewer.
  std::vector<Device*> served;
  for (Device* device : targets) {
    UR_TRY(context.require(*device));
    if (inputs[0].indexOf(*device).ok()) served.push_back(device);
  }
  if (served.empty())
    return fail(UR_RESULT_ERROR_INVALID_DEVICE,
                "the programs have no binary for any of the devices");
  linked =
      make<Program>(context, Handles<Device>(served.data(), served.size()), std::move(metadata));
  return linked->run(linked->devices(), options, UR_RESULT_ERROR_PROGRAM_LINK_FAILURE,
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
    address = (*function)->plain.native;
    return {};
  }
  address = nullptr;
  return Kernel::explainName(function.status(), program, name);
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
        .because("the program has no variable {}", quote(symbol));
  }
  UR_TRY(std::move(status));
  address = cu::pointerTo(start);
  if (size) *size = bytes;
  return {};
}

}  // namespace urchin
