// Images, linking and launch limits.
#include <cstring>

#include "fixture.hpp"

namespace {

struct Code : StandIn {
  CUresult load(const void* image, uintptr_t registers = 0) {
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                              CU_JIT_MAX_REGISTERS};
    void* values[] = {log, reinterpret_cast<void*>(sizeof log), reinterpret_cast<void*>(registers)};
    return cuModuleLoadDataEx(&module, image, 3, options, values);
  }

  CUresult run(const char* name, unsigned blocks, unsigned x, unsigned y = 1, unsigned shared = 0,
               CUlaunchAttribute option = {}) const {
    CUlaunchConfig config{blocks, 1, 1, x, y, 1, shared, stream, &option, 1};
    return cuLaunchKernelEx(&config, function(name), nullptr, nullptr);
  }

  char log[256] = {};
};

/// A fatbin of one compressed PTX entry. The block repeats a blank line, then gives the source.
std::string fatbin(const std::string& source, uint32_t architecture) {
  std::string block("\x11\n\x01\x00\xf0", 5);
  block.append((source.size() - 15) / 255, '\xff');
  block += static_cast<char>((source.size() - 15) % 255) + source;
  auto size = static_cast<uint32_t>(block.size());
  const uint32_t header[] = {0xba55ed50, 0x100001, 64 + size, 0,       0x1010001,    64, size,
                             0,          size,     0,         0x80000, architecture, 0,  0,
                             0x2011,     0,        0,         0,       size,         0};
  return std::string(reinterpret_cast<const char*>(header), sizeof header) + block;
}

TEST_F(Code, MustSuitTheDevice) {
  FAILS(load("junk"), INVALID_IMAGE);
  FAILS(load(ptxModule(".visible .entry k() { frobnicate; }").c_str()), INVALID_PTX);
  EXPECT_TRUE(std::strstr(log, "frobnicate")) << log;
  FAILS(load(ptxModule("", "9.9").c_str()), UNSUPPORTED_PTX_VERSION);
  FAILS(load(ptxModule("", "8.7", 100).c_str()), NO_BINARY_FOR_GPU);
  FAILS(load(fatbin(kernels, 100).data()), NO_BINARY_FOR_GPU);
  FAILS(load("\177ELF\2\1\1\63\7"), NO_BINARY_FOR_GPU);
  EXPECT_TRUE(std::strstr(log, "cubin")) << log;
  OK(load(fatbin(kernels, 70).data()));
  CUdeviceptr answer = 0;
  FAILS(cuModuleGetGlobal(&answer, nullptr, module, "question"), NOT_FOUND);
  OK(cuModuleGetGlobal(&answer, nullptr, module, "answer"));
  EXPECT_EQ(read(answer), 42u);
}

TEST_F(Code, LinksInputsOfTheRightType) {
  std::string caller = ptxModule(".extern .func f();\n.visible .entry k() { call f, (); ret; }");
  std::string callee = fatbin(ptxModule(".visible .func f() { ret; }"), 70);
  CUlinkState link = nullptr;
  void* image = nullptr;
  size_t size = 0;
  auto add = [&](CUjitInputType type, std::string& data) {
    return cuLinkAddData(link, type, data.data(), data.size() + 1, nullptr, 0, nullptr, nullptr);
  };
  OK(cuLinkCreate(0, nullptr, nullptr, &link));
  OK(add(CU_JIT_INPUT_PTX, caller));
  FAILS(cuLinkComplete(link, &image, &size), UNKNOWN);
  FAILS(add(CU_JIT_INPUT_PTX, callee), INVALID_PTX);
  OK(add(CU_JIT_INPUT_FATBINARY, callee));
  OK(cuLinkComplete(link, &image, &size));
  std::string copy(static_cast<char*>(image), size);
  OK(cuLinkDestroy(link));
  OK(load(copy.data()));
  OK(run("k", 1, 1));
  OK(cuStreamSynchronize(stream));
}

TEST_F(Code, LimitsBlocks) {
  FAILS(run("idle", 0, 1), INVALID_VALUE);
  FAILS(run("idle", 1, 1024, 2), INVALID_VALUE);
  FAILS(run("exact", 1, 16), INVALID_VALUE);
  OK(run("exact", 1, 8, 2));
  FAILS(run("small", 1, 65), INVALID_VALUE);
  FAILS(run("idle", 1, 1, 1, 50'000), INVALID_VALUE);
  constexpr auto shared = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
  FAILS(cuFuncSetAttribute(function("idle"), shared, 228 * 1024), INVALID_VALUE);
  OK(cuFuncSetAttribute(function("idle"), shared, 50'000));
  OK(run("idle", 1, 1, 1, 50'000));
  OK(load(kernels.c_str(), 128));
  FAILS(run("idle", 1, 513), LAUNCH_OUT_OF_RESOURCES);
  int blocks = 0, threads = 0;
  OK(cuOccupancyMaxPotentialBlockSize(&blocks, &threads, function("idle"), nullptr, 0, 0));
  EXPECT_EQ(std::pair(blocks, threads), std::pair(4, 512));
}

TEST_F(Code, LimitsCooperativeAndClusterLaunches) {
  CUlaunchAttribute option{.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value = {.cooperative = 1}};
  OK(run("idle", 8, 1024, 1, 0, option));
  FAILS(run("idle", 9, 1024, 1, 0, option), COOPERATIVE_LAUNCH_TOO_LARGE);
  option = {.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, .value = {.clusterDim = {2, 1, 1}}};
  OK(run("idle", 4, 1, 1, 0, option));
  FAILS(run("idle", 3, 1, 1, 0, option), INVALID_CLUSTER_SIZE);
  option.value.clusterDim.x = 16;
  FAILS(run("idle", 16, 1, 1, 0, option), INVALID_CLUSTER_SIZE);
}

}  // namespace
