#include "cuda/module.hpp"

#include "cuda/backend.hpp"

namespace urchin::cu {
namespace {

constexpr char kOffsetSuffix[] = "_with_offset";

Status readAttributes(EntryPoint& entry) {
  const std::pair<CUfunction_attribute, size_t*> attributes[] = {
      {CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, &entry.maxThreadsPerBlock},
      {CU_FUNC_ATTRIBUTE_NUM_REGS, &entry.registers},
      {CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, &entry.staticLocalBytes},
      {CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, &entry.privateBytes}};
  for (const auto& [name, place] : attributes) {
    int value = 0;
    UR_TRY(CU_CALL(cuFuncGetAttribute, &value, name, entry.native));
    *place = value;
  }
  return {};
}

Result<std::vector<size_t>> readParameterSizes(CUfunction function) {
  for (std::vector<size_t> sizes;;) {
    size_t offset = 0, size = 0;
    const CUresult result = CU_RESULT(cuFuncGetParamInfo, function, sizes.size(), &offset, &size);
    // The driver has no other way to say that the list has ended.
    if (result == CUDA_ERROR_INVALID_VALUE) return sizes;
    UR_TRY(check(result, "cuFuncGetParamInfo"));
    sizes.push_back(size);
  }
}

}  // namespace

Module::~Module() {
  if (native) device_.deferredDestroyer().add({.module = native});
}

Result<const Function*> Module::function(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (const auto known = functions_.find(name); known != functions_.end()) return &known->second;
  decltype(functions_) added;
  Function& function = added[name];
  UR_TRY(read(name, function));
  function.name = LaunchLog::intern(name);
  functions_.merge(added);
  return &function;
}

Status Module::read(const std::string& name, Function& function) const {
  CU_ENTER(device_);
  Status found = CU_CALL(cuModuleGetFunction, &function.withoutOffset.native, native, name.c_str());
  if (resultOf(found) == CUDA_ERROR_NOT_FOUND)
    return std::move(found).withCode(UR_RESULT_ERROR_INVALID_KERNEL_NAME);
  UR_TRY(std::move(found));
  UR_TRY(readAttributes(function.withoutOffset));

  const CUresult offsetLookup = CU_RESULT(cuModuleGetFunction, &function.withOffset.native, native,
                                          (name + kOffsetSuffix).c_str());
  if (offsetLookup == CUDA_ERROR_NOT_FOUND) {
    function.withOffset.native = nullptr;
  } else {
    UR_TRY(check(offsetLookup, "cuModuleGetFunction"));
    UR_TRY(readAttributes(function.withOffset));
  }

  int groups = 0, threads = 0;
  UR_TRY(CU_CALL(cuOccupancyMaxPotentialBlockSize, &groups, &threads, function.withoutOffset.native,
                 nullptr, 0, 0));
  function.bestBlockSize = std::max(threads, 1);
  if (driver.cuFuncGetParamInfo) {
    UR_TRY_ASSIGN(function.parameterSizes, readParameterSizes(function.withoutOffset.native));
  }
  return {};
}

Result<std::vector<std::string>> Module::kernelNames() const {
  CU_ENTER(device_);
  unsigned count = 0;
  UR_TRY(CU_CALL(cuModuleGetFunctionCount, &count, native));
  std::vector<CUfunction> functions(count);
  if (count != 0) UR_TRY(CU_CALL(cuModuleEnumerateFunctions, functions.data(), count, native));
  std::vector<std::string> all;
  for (CUfunction function : functions) {
    const char* name = nullptr;
    UR_TRY(CU_CALL(cuFuncGetName, &name, function));
    all.emplace_back(name);
  }
  std::ranges::sort(all);
  std::vector<std::string> names;
  for (const std::string& name : all) {
    if (!name.ends_with(kOffsetSuffix) ||
        !std::ranges::binary_search(all, name.substr(0, name.rfind(kOffsetSuffix))))
      names.push_back(name);
  }
  return names;
}

}  // namespace urchin::cu
