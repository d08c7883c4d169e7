#include "modules.hpp"

namespace ze_driver {
namespace {

struct BuildLog : Object {
  static constexpr auto kKind = ZE_TEST_DRIVER_BUILD_LOGS;
  std::string text;
};

/// The caller gets a log whether or not `build` succeeds.
void withLog(ze_module_build_log_handle_t* result, const std::function<void(std::string&)>& build) {
  auto log = std::make_shared<BuildLog>();
  if (result) publish(result, log, nullptr);
  try {
    build(log->text);
  } catch (const Refusal& refusal) {
    log->text += "error: " + refusal.reason + '\n';
    throw;
  }
}

std::string_view inputOf(const uint8_t* bytes, size_t size) {
  if (size == 0) misuse(ZE_RESULT_ERROR_INVALID_SIZE, "the input is empty");
  return {reinterpret_cast<const char*>(&required(bytes)), size};
}

Source sourceOf(std::string_view spirv, const char* flags, const ze_module_constants_t* constants) {
  Source source{std::string(spirv), flags ? flags : ""};
  if (!constants) return source;
  const auto sizes = interfaceOf(source).constantSizes;
  for (uint32_t i = 0; i < constants->numConstants; ++i) {
    const uint32_t id = constants->pConstantIds[i];
    if (!sizes.contains(id))
      refuse(ZE_RESULT_ERROR_MODULE_BUILD_FAILURE, "there is no specialization constant %u", id);
    source.constants[id].assign(&required(static_cast<const char*>(constants->pConstantValues[i])),
                                sizes.at(id));
  }
  return source;
}

Program programOf(const ze_module_desc_t& desc, std::string& log) {
  const auto input = inputOf(desc.pInputModule, desc.inputSize);
  const auto* several =
      chained<ze_module_program_exp_desc_t>(desc.pNext, ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC);
  if (several && (desc.format != ZE_MODULE_FORMAT_IL_SPIRV || several->count == 0))
    misuse(ZE_RESULT_ERROR_INVALID_ARGUMENT, "a module program needs SPIR-V inputs");
  if (desc.format == ZE_MODULE_FORMAT_NATIVE) return loadBinary(input, log);
  if (!several) return compile({sourceOf(input, desc.pBuildFlags, desc.pConstants)}, log);
  std::vector<Source> sources;
  sources.reserve(several->count);
  for (uint32_t i = 0; i < several->count; ++i) {
    sources.push_back(sourceOf(inputOf(several->pInputModules[i], several->inputSizes[i]),
                               several->pBuildFlags ? several->pBuildFlags[i] : nullptr,
                               several->pConstants ? several->pConstants[i] : nullptr));
  }
  return compile(std::move(sources), log);
}

/// OpenCL links only statically, so the module gets its own copy of those that it imports from.
void resolveImports(Module& module, const std::vector<Ref<Module>>& others, std::string& log) {
  auto sources = module.program.sources;
  for (const auto& other : others) {
    if (other.get() != &module)
      sources.insert(sources.end(), other->program.sources.begin(), other->program.sources.end());
  }
  Program whole;
  if (others.size() > 1) whole = compile(std::move(sources), log);
  if (!whole.native) {
    for (const auto& name : (others.size() > 1 ? whole : module.program).interface.imports)
      log += "unresolved external symbol " + name + '\n';
    refuse(ZE_RESULT_ERROR_MODULE_LINK_FAILURE, "some imports are unresolved");
  }
  module.program.native = std::move(whole.native);
}

}  // namespace

cl_program Module::linked() const {
  if (!program.native)
    refuse(ZE_RESULT_ERROR_INVALID_MODULE_UNLINKED, "the module has unresolved imports");
  return program.native.get();
}

void zeModuleCreate(ze_context_handle_t context, ze_device_handle_t device,
                    const ze_module_desc_t* desc, ze_module_handle_t* result,
                    ze_module_build_log_handle_t* log) {
  auto module = std::make_shared<Module>();
  module->device = &deviceOf(device);
  find<Context>(context);
  withLog(log, [&](std::string& text) {
    const Unlocked unlocked;
    module->program = programOf(required(desc), text);
  });
  publish(result, module, find<Context>(context));
}

void zeModuleDestroy(ze_module_handle_t handle) {
  const auto module = find<Module>(handle);
  for (const auto& global : module->globals) requireUnused(*global);
  destroy(module);
  for (const auto& global : module->globals) {
    destroy(global);
    regions().erase(global->base);
  }
}

void zeModuleDynamicLink(uint32_t count, ze_module_handle_t* handles,
                         ze_module_build_log_handle_t* log) {
  std::vector<Ref<Module>> modules(count);
  for (uint32_t i = 0; i < count; ++i) {
    modules[i] = find<Module>((&required(handles))[i]);
    requireContext(*modules[i], modules[0]->context);
  }
  withLog(log, [&](std::string& text) {
    for (const auto& module : modules) {
      if (!module->program.native) resolveImports(*module, modules, text);
    }
  });
}

void zeModuleBuildLogDestroy(ze_module_build_log_handle_t log) { destroy(find<BuildLog>(log)); }

void zeModuleBuildLogGetString(ze_module_build_log_handle_t log, size_t* size, char* text) {
  answerText(size, text, find<BuildLog>(log)->text);
}

void zeModuleGetNativeBinary(ze_module_handle_t module, size_t* size, uint8_t* bytes) {
  const std::string binary = saveBinary(find<Module>(module)->program);
  std::copy_n(binary.data(), answerCount(size, bytes, binary.size()), bytes);
}

void zeModuleGetGlobalPointer(ze_module_handle_t handle, const char* name, size_t* size,
                              void** address) {
  const auto module = find<Module>(handle);
  size_t bytes = 0;
  void* base = nullptr;
  if (openCl().globalPointer(openCl().device, module->linked(), &required(name), &bytes, &base) !=
      CL_SUCCESS)
    refuse(
        settings().old ? ZE_RESULT_ERROR_INVALID_GLOBAL_NAME : ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
        "the module has no global variable %s", name);
  if (size) *size = bytes;
  if (address) *address = base;
  if (regions().contains(static_cast<char*>(base))) return;
  const auto global = module->globals.emplace_back(std::make_shared<Region>());
  global->base = static_cast<char*>(base);
  global->size = bytes;
  global->device = module->device;
  global->context = module->context;
  publish(global, kGlobalVariableKind, nullptr);
  regions().emplace(global->base, global);
}

void zeModuleGetFunctionPointer(ze_module_handle_t handle, const char* name, void** address) {
  const auto module = find<Module>(handle);
  const Interface& interface = module->program.interface;
  cl_ulong found = 0;
  // The CPU driver ends the process for a name that it does not know.
  if ((!interface.kernels.contains(&required(name)) &&
       !interface.indirectlyCallable.contains(name)) ||
      openCl().functionPointer(openCl().device, module->linked(), name, &found) != CL_SUCCESS)
    refuse(settings().old ? ZE_RESULT_ERROR_INVALID_FUNCTION_NAME
                          : ZE_RESULT_ERROR_UNSUPPORTED_FEATURE,
           "the module has no callable function %s", name);
  required(address) = reinterpret_cast<void*>(found);
}

void zeModuleGetKernelNames(ze_module_handle_t handle, uint32_t* count, const char** names) {
  const auto module = find<Module>(handle);
  const auto& kernels = module->program.interface.kernels;
  auto kernel = kernels.begin();
  for (uint32_t left = answerCount(count, names, kernels.size()); left != 0; --left)
    *names++ = (kernel++)->first.c_str();
}

void zeModuleGetProperties(ze_module_handle_t module, ze_module_properties_t* properties) {
  const bool imports = !find<Module>(module)->program.interface.imports.empty();
  answer(properties, {.flags = imports ? uint32_t{ZE_MODULE_PROPERTY_FLAG_IMPORTS} : 0});
}

}  // namespace ze_driver
