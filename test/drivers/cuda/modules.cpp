// Loading and linking.
#include "modules.hpp"

#include <algorithm>
#include <cstring>

#include "images.hpp"

namespace stand_in {
namespace {

/// A JIT log. Its length goes back into the caller's array of option values.
struct Log {
  void write(std::string_view message) const {
    if (!buffer || !capacity) return;
    size_t length = message.copy(buffer, capacity - 1);
    buffer[length] = '\0';
    *filled = reinterpret_cast<void*>(length);
  }

  char* buffer = nullptr;
  size_t capacity = 0;
  void** filled = nullptr;
};

struct Jit {
  Jit() = default;

  Jit(unsigned count, CUjit_option* options, void** values) {
    REQUIRE(!count || (options && values), "the options are null");
    for (unsigned i = 0; i < count; ++i) set(options[i], values[i]);
    info.write("");
    errors.write("");
  }

  void set(CUjit_option option, void*& value) {
    auto number = static_cast<unsigned>(reinterpret_cast<uintptr_t>(value));
    switch (option) {
      case CU_JIT_MAX_REGISTERS: registers = number; break;
      case CU_JIT_INFO_LOG_BUFFER: info.buffer = static_cast<char*>(value); break;
      case CU_JIT_ERROR_LOG_BUFFER: errors.buffer = static_cast<char*>(value); break;
      case CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES: info = {info.buffer, number, &value}; break;
      case CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES: errors = {errors.buffer, number, &value}; break;
      case CU_JIT_LOG_VERBOSE: verbose = number != 0; break;
      case CU_JIT_OPTIMIZATION_LEVEL: REQUIRE(number <= 4, "optimisation level %u", number); break;
      default: REQUIRE(option < CU_JIT_NUM_OPTIONS, "unknown option %d", option);
    }
  }

  /// Runs a step without the lock, and logs why it fails.
  void compile(CUresult ifRejected, const std::function<void()>& step) const {
    Unlocked unlocked;
    try {
      step();
    } catch (const ptx::Rejected& rejected) {
      errors.write(std::string("error: ") + rejected.what());
      throw Refusal{ifRejected, Blame::Nobody, rejected.what()};
    } catch (const Refusal& refusal) {
      errors.write("error: " + refusal.reason);
      throw;
    }
    if (verbose) info.write(text("info: compiled for sm_%d", the<Settings>().capability));
  }

  Log info;
  Log errors;
  unsigned registers = 0;
  bool verbose = false;
};

struct Link : Object {
  static constexpr const char* noun = "link";
  static constexpr CudaStandInKind kind = CUDA_STAND_IN_LINKS;

  Jit jit;
  Sources sources;
  std::vector<char> image;
};

void releaseGlobals(const std::vector<uint64_t>& globals) {
  for (uint64_t address : globals) the<AddressSpace>().allocations.erase(address);
}

std::vector<uint64_t> placeGlobals(ptx::Module& code, const Ref<Context>& context) {
  std::vector<uint64_t> globals;
  std::vector<ptx::Region> homes;
  try {
    for (const ptx::Variable& variable : code.variables()) {
      auto home = the<AddressSpace>().allocate(Allocation::Kind::Global, context,
                                               std::max<size_t>(variable.size, 1),
                                               std::max<size_t>(variable.alignment, 16));
      std::memset(home->storage->bytes(), 0, home->size);
      globals.push_back(home->start);
      homes.push_back({home->start, variable.size, home->storage->bytes()});
    }
    code.place(homes);
  } catch (...) {
    releaseGlobals(globals);
    throw;
  }
  return globals;
}

void loadModule(CUmodule* out, const void* image, const Jit& jit) {
  drain(*current());
  auto context = current();
  REQUIRE(out && image, "the result or the image is null");
  Sources sources;
  Ref<ptx::Module> code;
  jit.compile(CUDA_ERROR_INVALID_PTX, [&] {
    sources = sourcesOf(image);
    code = std::make_shared<ptx::Module>(sources.texts);
    for (const ptx::Kernel& kernel : code->kernels())
      REFUSE_UNLESS(kernel.staticSharedBytes <= 48 * KiB, INVALID_PTX, Nobody,
                    "%s has over 48 KiB of static shared memory", kernel.name.c_str());
  });
  auto globals = placeGlobals(*code, context);
  auto module = create<Module>(context);
  module->code = code;
  module->target = sources.target;
  module->globals = std::move(globals);
  for (size_t i = 0; i < code->kernels().size(); ++i) {
    auto function = create<Function>(context);
    function->module = module;
    function->index = i;
    function->registerLimit = sources.registers ? sources.registers : jit.registers;
    give(module->functions.emplace_back(), *function);
  }
  give(*out, *module);
}

template <class Named>
size_t indexOf(std::span<const Named> items, const char* name) {
  auto found = std::ranges::find(items, std::string_view(&at(name)), &Named::name);
  REFUSE_UNLESS(found != items.end(), NOT_FOUND, Nobody, "the module has no %s", name);
  return found - items.begin();
}

void checkInput(CUjitInputType type, const void* data, size_t size) {
  ImageKind kind = kindOf(data);
  if (type == CU_JIT_INPUT_PTX) {
    REFUSE_UNLESS(kind == ImageKind::Ptx, INVALID_PTX, Caller, "the input is not PTX");
    return;
  }
  REFUSE_UNLESS((type == CU_JIT_INPUT_FATBINARY && kind == ImageKind::Fatbin) ||
                    (type == CU_JIT_INPUT_CUBIN && kind == ImageKind::Elf),
                INVALID_IMAGE, Caller, "the input is not of type %d", type);
  REFUSE_UNLESS(size >= 64 && declaredSize(data) <= size, INVALID_IMAGE, Nobody,
                "the input is cut short");
}

}  // namespace
}  // namespace stand_in

using namespace stand_in;

CUresult cuModuleLoadData(CUmodule* out, const void* image) {
  return enter(__func__, [&] { loadModule(out, image, {}); });
}

CUresult cuModuleLoadDataEx(CUmodule* out, const void* image, unsigned count, CUjit_option* options,
                            void** values) {
  return enter(__func__, [&] { loadModule(out, image, {count, options, values}); });
}

CUresult cuModuleUnload(CUmodule handle) {
  return enter<Entry::Destroying>(__func__, [&] {
    auto module = findHere<Module>(handle);
    drain(*current());
    for (CUfunction function : module->functions) destroy(*find<Function>(function));
    releaseGlobals(module->globals);
    destroy(*module);
  });
}

CUresult cuModuleGetFunction(CUfunction* out, CUmodule handle, const char* name) {
  return enter(__func__, [&] {
    auto module = findHere<Module>(handle);
    at(out) = module->functions[indexOf(module->code->kernels(), name)];
  });
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* size, CUmodule handle, const char* name) {
  return enter(__func__, [&] {
    auto module = findHere<Module>(handle);
    REQUIRE(address || size, "both results are null");
    size_t index = indexOf(module->code->variables(), name);
    if (address) *address = module->globals[index];
    if (size) *size = module->code->variables()[index].size;
  });
}

CUresult cuModuleGetFunctionCount(unsigned* out, CUmodule module) {
  return enter(__func__, [&] { at(out) = find<Module>(module)->functions.size(); });
}

CUresult cuModuleEnumerateFunctions(CUfunction* out, unsigned capacity, CUmodule handle) {
  return enter(__func__, [&] {
    auto module = findHere<Module>(handle);
    // The order is unspecified, so it is not that of the source.
    std::copy_n(module->functions.rbegin(), std::min<size_t>(capacity, module->functions.size()),
                &at(out));
  });
}

CUresult cuLinkCreate(unsigned count, CUjit_option* options, void** values, CUlinkState* out) {
  return enter(__func__, [&] {
    REQUIRE(out, "the result is null");
    Jit jit(count, options, values);
    auto link = create<Link>(current());
    link->jit = jit;
    link->sources.registers = jit.registers;
    give(*out, *link);
  });
}

CUresult cuLinkAddData(CUlinkState handle, CUjitInputType type, void* data, size_t size,
                       const char*, unsigned count, CUjit_option* options, void** values) {
  return enter(__func__, [&] {
    auto link = findHere<Link>(handle);
    REQUIRE(data && size, "the input is empty");
    REQUIRE(link->image.empty(), "the link is complete");
    if (unsigned registers = Jit(count, options, values).registers)
      link->sources.registers = registers;
    link->jit.compile(CUDA_ERROR_INVALID_PTX, [&] {
      checkInput(type, data, size);
      Sources added = sourcesOf(data);
      if (type == CU_JIT_INPUT_FATBINARY) ptx::check(added.texts.front());
      link->sources.target = std::max(link->sources.target, added.target);
      for (std::string& source : added.texts) link->sources.texts.push_back(std::move(source));
    });
  });
}

CUresult cuLinkComplete(CUlinkState handle, void** image, size_t* size) {
  return enter(__func__, [&] {
    auto link = findHere<Link>(handle);
    // Hardware's linker has no result of its own for an undefined symbol.
    link->jit.compile(CUDA_ERROR_UNKNOWN, [&] {
      ptx::Module resolved(link->sources.texts);
      link->image = linkedImage(link->sources);
    });
    at(image) = link->image.data();
    if (size) *size = link->image.size();
  });
}

CUresult cuLinkDestroy(CUlinkState link) {
  return enter<Entry::Destroying>(__func__, [&] { destroy(*find<Link>(link)); });
}
