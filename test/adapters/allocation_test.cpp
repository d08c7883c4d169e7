#include <cstring>

#include "double_test.hpp"

extern "C" void* __libc_malloc(size_t size);

namespace {

thread_local std::array<void*, 4096>* callers = nullptr;
thread_local size_t callerCount = 0;

}  // namespace

// Each of our libraries has its own operator new, so the caller of malloc shows whose it is.
extern "C" void* malloc(size_t size) noexcept {
  if (callers && callerCount < callers->size())
    (*callers)[callerCount++] = __builtin_return_address(0);
  return __libc_malloc(size);
}

namespace conformance {
namespace {

DEVICE_SUITE(HostAllocations, DoubleTest);

template <class Work>
size_t ourAllocationsIn(Work work) {
  std::array<void*, 4096> seen{};
  callerCount = 0;
  callers = &seen;
  work();
  callers = nullptr;
  EXPECT_LT(callerCount, seen.size());
  return std::count_if(
      seen.begin(), seen.begin() + static_cast<ptrdiff_t>(callerCount), [](void* caller) {
        Dl_info library{};
        return dladdr(caller, &library) && std::strstr(library.dli_fname, "/libur_");
      });
}

TEST_P(HostAllocations, AWarmLaunchMakesNone) {
  const Mem buffer = zeroBuffer();
  const Kernel kernel = sharedKernel("reverse_groups");
  const auto once = [&] {
    setArg(kernel, 0, buffer);
    for (const uint32_t index : {1, 2}) MUST(urKernelSetArgLocal(kernel, index, kBytes, nullptr));
    enqueueQuietly(queue, kernel);
  };
  EXPECT_GT(ourAllocationsIn(once), 0u);
  EXPECT_EQ(ourAllocationsIn([&] {
              for (int round = 0; round < 10; ++round) once();
            }),
            0u);
}

}  // namespace
}  // namespace conformance
