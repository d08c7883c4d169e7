#include "base/text.hpp"
#include "level_zero/backend.hpp"

namespace urchin::ze {
namespace {

/// Adds a log's text to `text`, and destroys the log.
void takeLog(ze_module_build_log_handle_t log, std::string& text) {
  if (!log) return;
  size_t size = 0;
  ZE_RESULT(zeModuleBuildLogGetString, log, &size, nullptr);
  std::string more(size + 1, '\0');
  ZE_RESULT(zeModuleBuildLogGetString, log, &size, more.data());
  ZE_DISPOSE(zeModuleBuildLogDestroy, log);
  text += trim(more.c_str());
}

/// One source as the driver's arrays.
struct Described {
  std::string options;
  std::vector<uint32_t> ids;
  std::vector<const void*> values;
  ze_module_constants_t constants{};
};

}  // namespace

Module::~Module() {
  if (owned_) ZE_DISPOSE(zeModuleDestroy, native_);
}

Result<ModulePtr> Module::build(const ContextPtr& context, const Device& device,
                                std::span<const Source> sources, std::string& log) {
  const size_t count = sources.size();
  std::vector<Described> described(count);
  std::vector<size_t> sizes(count);
  std::vector<const uint8_t*> bytes(count);
  std::vector<const char*> options(count);
  std::vector<const ze_module_constants_t*> constants(count);
  for (size_t i = 0; i < count; ++i) {
    Described& each = described[i];
    each.options = sources[i].options;
    if (device.platform().abilities().largeAllocations)
      each.options += " -ze-opt-greater-than-4GB-buffer-required";
    for (const auto& [id, value] : sources[i].constants) {
      each.ids.push_back(id);
      each.values.push_back(&value);
    }
    each.constants = {static_cast<uint32_t>(each.ids.size()), each.ids.data(), each.values.data()};
    sizes[i] = sources[i].bytes.size();
    bytes[i] = reinterpret_cast<const uint8_t*>(sources[i].bytes.data());
    options[i] = each.options.c_str();
    constants[i] = &each.constants;
  }
  const ze_module_program_exp_desc_t linked{ZE_STRUCTURE_TYPE_MODULE_PROGRAM_EXP_DESC,
                                            nullptr,
                                            static_cast<uint32_t>(count),
                                            sizes.data(),
                                            bytes.data(),
                                            options.data(),
                                            constants.data()};
  // Drivers have crashed on a link of one. With several, validation still wants the first here.
  const ze_module_desc_t desc{
      ZE_STRUCTURE_TYPE_MODULE_DESC,
      count > 1 ? &linked : nullptr,
      sources[0].isNative ? ZE_MODULE_FORMAT_NATIVE : ZE_MODULE_FORMAT_IL_SPIRV,
      sizes[0],
      bytes[0],
      count > 1 ? nullptr : options[0],
      count > 1 || described[0].ids.empty() ? nullptr : constants[0]};
  auto module = std::make_shared<Module>(context, nullptr, false);
  ze_module_build_log_handle_t buildLog = nullptr;
  Status status = ZE_CALL(zeModuleCreate, context->handle(), device.root().native(), &desc,
                          &module->native_, &buildLog);
  module->owned_ = status.ok();
  takeLog(buildLog, log);
  UR_TRY(std::move(status));
  UR_TRY(module->checkImports(log));
  return module;
}

Status Module::checkImports(std::string& log) {
  ze_module_properties_t properties{ZE_STRUCTURE_TYPE_MODULE_PROPERTIES};
  UR_TRY(ZE_CALL(zeModuleGetProperties, native_, &properties));
  if (!(properties.flags & ZE_MODULE_PROPERTY_FLAG_IMPORTS)) return {};
  // A build leaves symbols undefined without a word, and only a link names them.
  ze_module_build_log_handle_t linkLog = nullptr;
  Status status = ZE_CALL(zeModuleDynamicLink, 1, &native_, &linkLog);
  takeLog(linkLog, log);
  return status;
}

Result<std::string> Module::binary() const {
  size_t size = 0;
  UR_TRY(ZE_CALL(zeModuleGetNativeBinary, native_, &size, nullptr));
  std::string bytes(size, '\0');
  UR_TRY(
      ZE_CALL(zeModuleGetNativeBinary, native_, &size, reinterpret_cast<uint8_t*>(bytes.data())));
  return bytes;
}

Result<std::vector<std::string>> Module::kernelNames() const {
  UR_TRY_ASSIGN(const auto names, list<const char*>(ZE_LISTER(zeModuleGetKernelNames, native_)));
  return std::vector<std::string>(names.begin(), names.end());
}

}  // namespace urchin::ze
