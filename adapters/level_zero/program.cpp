#include "base/text.hpp"
#include "level_zero/backend.hpp"

namespace urchin {
namespace {

/// Intel's driver says UNSUPPORTED_FEATURE if the module exports no symbol at all.
bool isUnknownName(const Status& status) {
  return status.code() == UR_RESULT_ERROR_INVALID_KERNEL_NAME ||
         status.code() == UR_RESULT_ERROR_INVALID_ARGUMENT ||
         status.code() == UR_RESULT_ERROR_UNSUPPORTED_FEATURE;
}

}  // namespace

Program::Program(Context& context, Handles<Device> devices, const std::string& il)
    : ProgramWithBuilds(context, devices, il),
      binaries_(devices.size()),
      modules_(devices.size()) {}

Program::~Program() {
  // Copies to and from its globals may be pending.
  for (ze::ModulePtr& module : modules_) {
    if (module) context().queues().keepUntilDone(std::move(module));
  }
}

Status Program::fromIL(Context& context, const void* il, size_t size,
                       const ur_program_properties_t*, Ref<Program>& program) {
  UR_TRY_ASSIGN(const std::string bytes, copySpirv(il, size));
  program = make<Program>(context, context.devices(), bytes);
  return {};
}

Status Program::fromCheckedBinaries(Context& context, Handles<Device> devices,
                                    std::span<const std::string_view> binaries,
                                    const ur_program_properties_t*, Ref<Program>& program) {
  UR_TRY(checkDevices(context, devices));
  program = make<Program>(context, devices, "");
  for (size_t i = 0; i < devices.size(); ++i) program->binaries_[i] = binaries[i];
  return {};
}

Status Program::adopt(ur_native_handle_t handle, Context& context,
                      const ur_program_native_properties_t* properties, Ref<Program>& program) {
  UR_TRY_ASSIGN(ze_module_handle_t native, ze::nativeFrom<ze_module_handle_t>(handle));
  // Level Zero cannot say which device a module is for, so the application must know.
  program = make<Program>(context, context.devices(), "");
  std::ranges::fill(program->modules_, std::make_shared<ze::Module>(context.nativeContext(), native,
                                                                    ownsNative(properties)));
  for (auto& outcome : program->outcomes_)
    outcome = {UR_PROGRAM_BUILD_STATUS_SUCCESS, UR_PROGRAM_BINARY_TYPE_EXECUTABLE};
  return {};
}

Status Program::exportNative(ur_native_handle_t& handle) const {
  UR_TRY_ASSIGN(const ze::ModulePtr module, moduleOn(nullptr));
  return storeNativeHandle(module->native(), handle);
}

Status Program::specialize(std::span<const ur_specialization_constant_info_t> constants) {
  if (!hasIL())
    return fail(UR_RESULT_ERROR_INVALID_PROGRAM, "only SPIR-V has specialization constants");
  const std::lock_guard lock(mutex_);
  for (const auto& [id, size, value] : constants) {
    UR_TRY(checkConstant(id, size));
    std::memcpy(&(constants_[id] = 0), value, size);
  }
  return {};
}

Result<ze::ModulePtr> Program::moduleOn(const Device* device) const {
  UR_TRY_ASSIGN(const size_t wanted, device ? indexOf(*device) : Result(SIZE_MAX));
  const std::lock_guard lock(mutex_);
  for (size_t i = 0; i < modules_.size(); ++i) {
    if (modules_[i] && (!device || i == wanted)) return modules_[i];
  }
  // A module is made for the whole card, so it runs on each tile.
  for (size_t i = 0; device && i < modules_.size(); ++i) {
    if (modules_[i] && &devices()[i].root() == &device->root()) return modules_[i];
  }
  return notBuiltFor(device);
}

Result<ze::Source> Program::sourceFor(const Device& device) const {
  UR_TRY_ASSIGN(const size_t index, indexOf(device));
  const std::lock_guard lock(mutex_);
  return ze::Source{hasIL() ? il() : binaries_[index], !hasIL(), outcomes_[index].options,
                    constants_};
}

Status Program::buildFrom(size_t index, std::span<const ze::Source> sources, const char* options,
                          ur_result_t failure) {
  std::string log;
  auto module = ze::Module::build(context().nativeContext(), devices()[index], sources, log);
  const std::lock_guard lock(mutex_);
  // A module that is replaced here stays alive as long as its kernels do.
  if (module.ok()) std::swap(modules_[index], *module);
  return recordOutcome(index, module.takeStatus(), options, log, UR_PROGRAM_BINARY_TYPE_EXECUTABLE,
                       failure);
}

Status Program::build(Handles<Device> targets, const char* options) {
  for (const Device* device : targets) {
    UR_TRY_ASSIGN(const size_t index, indexOf(*device));
    UR_TRY_ASSIGN(ze::Source source, sourceFor(*device));
    // A linked or imported program has nothing left to build.
    if (source.bytes.empty()) {
      UR_TRY(moduleOn(device).takeStatus());
      continue;
    }
    source.options = options ? options : "";
    UR_TRY(buildFrom(index, {&source, 1}, options, UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE));
  }
  return {};
}

Status Program::compile(Handles<Device> targets, const char* options) {
  for (const Device* device : targets) {
    UR_TRY_ASSIGN(const size_t index, indexOf(*device));
    const std::lock_guard lock(mutex_);
    UR_TRY(recordOutcome(index, {}, options, "", UR_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                         UR_RESULT_SUCCESS));
  }
  return {};
}

Status Program::link(Context& context, Handles<Device> targets, Handles<Program> inputs,
                     const char* options, Ref<Program>& linked) {
  UR_TRY_ASSIGN(const auto served, devicesForLink(context, targets, inputs));
  if (inputs.size() > 1 && !context.platform().hasExtension(ZE_MODULE_PROGRAM_EXP_NAME))
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "linking needs a driver with {}",
                ZE_MODULE_PROGRAM_EXP_NAME);
  linked = make<Program>(context, Handles<Device>(served.data(), served.size()), "");
  linked->takeTraitsFrom(inputs);
  for (size_t index = 0; index < served.size(); ++index) {
    std::vector<ze::Source> sources;
    for (const Program* input : inputs) {
      UR_TRY_ASSIGN(ze::Source source, input->sourceFor(*served[index]));
      if (source.bytes.empty() || (source.isNative && inputs.size() > 1))
        return fail(UR_RESULT_ERROR_INVALID_OPERATION,
                    "Level Zero links only SPIR-V, and input {} is a device's own code",
                    sources.size());
      // The driver has no options for the link itself.
      if (options && *options) source.options += format(" {}", options);
      sources.push_back(std::move(source));
    }
    UR_TRY(linked->buildFrom(index, sources, options, UR_RESULT_ERROR_PROGRAM_LINK_FAILURE));
  }
  return {};
}

Status Program::functionAddress(Device& device, Program& program, const char* name,
                                void*& address) {
  address = nullptr;
  UR_TRY_ASSIGN(const ze::ModulePtr module, program.moduleOn(&device));
  Status status = ZE_CALL(zeModuleGetFunctionPointer, module->native(), name, &address);
  if (!isUnknownName(status)) return status;
  UR_TRY_ASSIGN(const auto kernels, module->kernelNames());
  if (std::ranges::count(kernels, name) != 0)
    return std::move(status)
        .withCode(UR_RESULT_ERROR_FUNCTION_ADDRESS_NOT_AVAILABLE)
        .because("{} is a kernel, which has no address", quoteSymbol(name));
  return std::move(status)
      .withCode(UR_RESULT_ERROR_INVALID_KERNEL_NAME)
      .because("the program has no function {}", quoteSymbol(name));
}

Status Program::globalAddress(Device& device, Program& program, const char* name, size_t* size,
                              void*& address) {
  UR_TRY_ASSIGN(const ze::ModulePtr module, program.moduleOn(&device));
  size_t bytes = 0;
  Status status = ZE_CALL(zeModuleGetGlobalPointer, module->native(), name, &bytes, &address);
  if (size) *size = bytes;
  if (isUnknownName(status)) status = std::move(status).withCode(UR_RESULT_ERROR_INVALID_VALUE);
  return status.ok() ? Status()
                     : std::move(status).because("the variable is {}", quoteSymbol(name));
}

Status Program::describe(ur_program_info_t name, const Reply<ur_program_info_t>& reply) const {
  switch (name) {
    case UR_PROGRAM_INFO_IL: return reply.withBytes(nullptr, 0);
    case UR_PROGRAM_INFO_BINARY_SIZES:
    case UR_PROGRAM_INFO_BINARIES: {
      const std::lock_guard lock(mutex_);
      std::vector<std::string> binaries = binaries_;
      for (size_t i = 0; i < binaries.size(); ++i) {
        if (!modules_[i]) continue;
        UR_TRY_ASSIGN(binaries[i], modules_[i]->binary());
      }
      return answerBinaries(name, reply,
                            std::vector<std::string_view>(binaries.begin(), binaries.end()));
    }
    case UR_PROGRAM_INFO_NUM_KERNELS:
    case UR_PROGRAM_INFO_KERNEL_NAMES: {
      UR_TRY_ASSIGN(const ze::ModulePtr module, moduleOn(nullptr));
      UR_TRY_ASSIGN(const auto names, module->kernelNames());
      return answerKernels(name, reply, names);
    }
    default: return reply.unsupported();
  }
}

}  // namespace urchin
