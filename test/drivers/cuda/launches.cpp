// Functions' attributes, occupancy and launches.
#include <algorithm>
#include <cstring>

#include "modules.hpp"
#include "streams.hpp"

namespace stand_in {
namespace {

constexpr uint64_t instructionsPerStretch = 50'000;
constexpr int warp = 32;

uint64_t volume(const ptx::Dim3& size) { return uint64_t{size[0]} * size[1] * size[2]; }
std::string spell(const ptx::Dim3& size) { return text("%ux%ux%u", size[0], size[1], size[2]); }

int declaredThreads(const ptx::Kernel& kernel) {
  // A required block is checked only at the launch.
  ptx::Dim3 block = kernel.largestBlock.value_or(ptx::Dim3{1024, 1, 1});
  return static_cast<int>(std::clamp<uint64_t>(volume(block), 1, 1024));
}

/// A kernel takes all the registers that the JIT was told to allow, which lets tests exhaust them.
int registersOf(const Function& function) {
  if (!function.registerLimit) return 32;
  const ptx::Kernel& kernel = function.kernel();
  uint64_t most = 255;
  if (kernel.requiredBlock || kernel.largestBlock)
    most = std::min(most, 65536 / roundUp(declaredThreads(kernel), 128) / 8 * 8);
  return static_cast<int>(std::clamp<uint64_t>(function.registerLimit, 16, most));
}

/// Each of a multiprocessor's four quarters has its own register file.
int warpsWithinRegisters(const Function& function) {
  return static_cast<int>(16384 / roundUp(uint64_t{warp} * registersOf(function), 256) * 4);
}

int attributeOf(const Function& function, CUfunction_attribute which) {
  if (auto set = function.settings.find(which); set != function.settings.end()) return set->second;
  const ptx::Kernel& kernel = function.kernel();
  ptx::Dim3 cluster = kernel.requiredCluster.value_or(noCluster);
  switch (which) {
    case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
      return std::min(declaredThreads(kernel), warpsWithinRegisters(function) * warp);
    case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: return static_cast<int>(kernel.staticSharedBytes);
    case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES: return static_cast<int>(kernel.localBytes);
    case CU_FUNC_ATTRIBUTE_NUM_REGS: return registersOf(function);
    case CU_FUNC_ATTRIBUTE_PTX_VERSION: return function.module->target;
    case CU_FUNC_ATTRIBUTE_BINARY_VERSION: return the<Settings>().capability;
    case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
      return static_cast<int>(48 * KiB - kernel.staticSharedBytes);
    case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: return -1;
    case CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET: return cluster != noCluster;
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH:
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT:
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH:
      return static_cast<int>(cluster[which - CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH]);
    default: REQUIRE(which < CU_FUNC_ATTRIBUTE_MAX, "unknown attribute %d", which); return 0;
  }
}

void checkSetting(const Function& function, CUfunction_attribute which, int value) {
  int least = 0, most = 0;
  switch (which) {
    case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
      most = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) -
             attributeOf(function, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
      break;
    case CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT: least = -1, most = 100; break;
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH:
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT:
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH:
      REFUSE_UNLESS(!function.kernel().requiredCluster, NOT_PERMITTED, Caller,
                    "the cluster size was fixed at compile time");
      most = INT32_MAX;
      break;
    case CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED: most = 1; break;
    case CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE: most = 2; break;
    default: REQUIRE(false, "attribute %d cannot be set", which);
  }
  REQUIRE(value >= least && value <= most, "attribute %d is %d, outside %d to %d", which, value,
          least, most);
}

size_t sharedLimit(const Function& function) {
  return attributeOf(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
}

int residentBlocks(const Function& function, int threads, size_t dynamicShared) {
  if (threads > attributeOf(function, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK) ||
      dynamicShared > sharedLimit(function))
    return 0;
  size_t shared = dynamicShared + function.kernel().staticSharedBytes +
                  attribute(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK);
  int warps = std::min(attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR) / warp,
                       warpsWithinRegisters(function));
  return std::min({attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR),
                   warps / ((threads + warp - 1) / warp),
                   attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR) /
                       static_cast<int>(roundUp(shared, 128))});
}

int residentBlocksOnDevice(const Function& function, int threads, size_t dynamicShared) {
  return residentBlocks(function, threads, dynamicShared) *
         attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
}

void checkExtent(const char* what, const ptx::Dim3& size, CUdevice_attribute limitOfX) {
  for (int i = 0; i < 3; ++i) {
    uint32_t limit = attribute(static_cast<CUdevice_attribute>(limitOfX + i));
    REQUIRE(size[i] && size[i] <= limit, "a %s of %s is outside 1 to %u in dimension %d", what,
            spell(size).c_str(), limit, i);
  }
}

void checkShape(const Function& function, const ptx::Shape& shape) {
  const ptx::Kernel& kernel = function.kernel();
  checkExtent("grid", shape.grid, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X);
  checkExtent("block", shape.block, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X);
  int threads = static_cast<int>(volume(shape.block));
  ptx::Dim3 required = kernel.requiredBlock.value_or(shape.block);
  REQUIRE(shape.block == required, "the block is %s, but .reqntid says %s",
          spell(shape.block).c_str(), spell(required).c_str());
  REQUIRE(threads <= declaredThreads(kernel), "%d threads exceed the kernel's %d", threads,
          declaredThreads(kernel));
  REFUSE_UNLESS(threads <= warpsWithinRegisters(function) * warp, LAUNCH_OUT_OF_RESOURCES, Caller,
                "%d threads cannot have %d registers each", threads, registersOf(function));
  REQUIRE(shape.dynamicSharedBytes <= sharedLimit(function),
          "%u bytes of dynamic shared memory exceed the function's %zu", shape.dynamicSharedBytes,
          sharedLimit(function));
  if (!shape.cooperative) return;
  uint64_t resident = residentBlocksOnDevice(function, threads, shape.dynamicSharedBytes);
  REFUSE_UNLESS(volume(shape.grid) <= resident, COOPERATIVE_LAUNCH_TOO_LARGE, Nobody,
                "only %lu of %lu blocks can run at once", resident, volume(shape.grid));
}

ptx::Dim3 clusterOf(const Function& function, const ptx::Shape& shape) {
  ptx::Dim3 required;
  for (int i = 0; i < 3; ++i)
    required[i] = attributeOf(
        function, static_cast<CUfunction_attribute>(CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH + i));
  ptx::Dim3 cluster = shape.cluster == noCluster ? required : shape.cluster;
  if (cluster == noCluster) return {1, 1, 1};
  REFUSE_UNLESS(attribute(CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH), NOT_SUPPORTED, Caller,
                "the device has no clusters");
  REFUSE_UNLESS(required == noCluster || cluster == required, INVALID_CLUSTER_SIZE, Caller,
                "the function needs clusters of %s", spell(required).c_str());
  for (int i = 0; i < 3; ++i)
    REFUSE_UNLESS(cluster[i] && shape.grid[i] % cluster[i] == 0, INVALID_CLUSTER_SIZE, Caller,
                  "clusters of %s do not divide a grid of %s", spell(cluster).c_str(),
                  spell(shape.grid).c_str());
  uint64_t most =
      attributeOf(function, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED) ? 16 : 8;
  REFUSE_UNLESS(volume(cluster) <= most, INVALID_CLUSTER_SIZE, Nobody,
                "clusters of %s exceed %lu blocks", spell(cluster).c_str(), most);
  return cluster;
}

std::vector<std::byte> packedArguments(const ptx::Kernel& kernel, void** extra) {
  const std::byte* buffer = nullptr;
  size_t size = 0;
  for (; *extra != CU_LAUNCH_PARAM_END; extra += 2) {
    if (*extra == CU_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = static_cast<const std::byte*>(extra[1]);
    } else {
      REQUIRE(*extra == CU_LAUNCH_PARAM_BUFFER_SIZE, "unknown extra setting %p", *extra);
      size = at(static_cast<size_t*>(extra[1]));
    }
  }
  REQUIRE(buffer && size >= kernel.parameterBytes, "the kernel takes %u bytes of parameters",
          kernel.parameterBytes);
  return {buffer, buffer + kernel.parameterBytes};
}

std::vector<std::byte> gatheredArguments(const ptx::Kernel& kernel, void** arguments) {
  std::vector<std::byte> bytes(kernel.parameterBytes);
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    REQUIRE(arguments && arguments[i], "%s lacks argument %zu", kernel.name.c_str(), i);
    std::memcpy(bytes.data() + kernel.parameters[i].offset, arguments[i],
                kernel.parameters[i].size);
  }
  return bytes;
}

struct KernelRun {
  bool operator()(Bus& bus) {
    if (Locked locked; !isLive(*module))
      throw ptx::Fault(ptx::Fault::Kind::IllegalAddress,
                       module->code->kernels()[index].name + " ran after its module was unloaded");
    if (!grid)
      grid = std::make_shared<ptx::Grid>(*module->code, index, shape, std::move(arguments), bus);
    return grid->run(instructionsPerStretch);
  }

  Ref<Module> module;
  size_t index;
  ptx::Shape shape;
  std::vector<std::byte> arguments;
  Ref<ptx::Grid> grid;
};

void launch(CUfunction handle, const CUlaunchConfig& config, void** arguments, void** extra) {
  ptx::Shape shape{{config.gridDimX, config.gridDimY, config.gridDimZ},
                   {config.blockDimX, config.blockDimY, config.blockDimZ},
                   noCluster,
                   config.sharedMemBytes};
  for (unsigned i = 0; i < config.numAttrs; ++i) {
    const CUlaunchAttribute& option = (&at(config.attrs))[i];
    const auto& cluster = option.value.clusterDim;
    switch (option.id) {
      case CU_LAUNCH_ATTRIBUTE_IGNORE:
      case CU_LAUNCH_ATTRIBUTE_PRIORITY: break;
      case CU_LAUNCH_ATTRIBUTE_COOPERATIVE: shape.cooperative = option.value.cooperative; break;
      case CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION:
        shape.cluster = {cluster.x, cluster.y, cluster.z};
        break;
      default: REQUIRE(false, "the stand-in lacks launch attribute %d", option.id);
    }
  }
  auto stream = streamHere(config.hStream);
  stream->enqueue({.work = kernelWork(*findHere<Function>(handle), shape, arguments, extra)});
}

}  // namespace

Work kernelWork(const Function& function, ptx::Shape shape, void** arguments, void** extra) {
  REQUIRE(!arguments || !extra, "arguments are given in two ways");
  REQUIRE(!shape.cooperative || !extra, "a cooperative launch takes no extra settings");
  checkShape(function, shape);
  shape.cluster = clusterOf(function, shape);
  const ptx::Kernel& kernel = function.kernel();
  return KernelRun{function.module, function.index, shape,
                   extra ? packedArguments(kernel, extra) : gatheredArguments(kernel, arguments)};
}

}  // namespace stand_in

using namespace stand_in;

CUresult cuFuncGetAttribute(int* out, CUfunction_attribute which, CUfunction function) {
  return enter(__func__, [&] { at(out) = attributeOf(*findHere<Function>(function), which); });
}

CUresult cuFuncSetAttribute(CUfunction handle, CUfunction_attribute which, int value) {
  return enter(__func__, [&] {
    auto function = findHere<Function>(handle);
    checkSetting(*function, which, value);
    function->settings[which] = value;
  });
}

CUresult cuFuncGetName(const char** out, CUfunction function) {
  return enter(__func__, [&] { at(out) = find<Function>(function)->kernel().name.c_str(); });
}

CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* size) {
  return enter(__func__, [&] {
    const auto& parameters = find<Function>(function)->kernel().parameters;
    REFUSE_UNLESS(index < parameters.size(), INVALID_VALUE, Nobody, "no parameter %zu", index);
    at(offset) = parameters[index].offset;
    if (size) *size = parameters[index].size;
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* out, CUfunction function, int threads,
                                                     size_t dynamicShared) {
  return enter(__func__, [&] {
    REQUIRE(threads > 0, "a block of %d threads", threads);
    at(out) = residentBlocks(*findHere<Function>(function), threads, dynamicShared);
  });
}

CUresult cuOccupancyMaxPotentialBlockSize(int* blocksOut, int* threadsOut, CUfunction handle,
                                          CUoccupancyB2DSize sharedFor, size_t dynamicShared,
                                          int threadLimit) {
  return enter(__func__, [&] {
    auto function = findHere<Function>(handle);
    REQUIRE(threadLimit >= 0, "a limit of %d threads", threadLimit);
    int most = attributeOf(*function, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
    if (threadLimit) most = std::min(most, threadLimit);
    at(blocksOut) = at(threadsOut) = 0;
    for (int threads = most; threads > 0; threads = (threads - 1) / warp * warp) {
      if (sharedFor) {
        Unlocked unlocked;
        dynamicShared = sharedFor(threads);
      }
      int blocks = residentBlocksOnDevice(*function, threads, dynamicShared);
      if (blocks * threads <= *blocksOut * *threadsOut) continue;
      *blocksOut = blocks;
      *threadsOut = threads;
    }
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                        unsigned blockX, unsigned blockY, unsigned blockZ, unsigned shared,
                        CUstream stream, void** arguments, void** extra) {
  CUlaunchConfig config{gridX, gridY, gridZ, blockX, blockY, blockZ, shared, stream};
  return enter(__func__, [&] { launch(function, config, arguments, extra); });
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction function, void** arguments,
                          void** extra) {
  return enter(__func__, [&] { launch(function, at(config), arguments, extra); });
}
