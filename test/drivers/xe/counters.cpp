#include "counters.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace fake_xe {
namespace {

std::array<uint64_t, kCounterNames.size()> counts;
uint64_t unflushedKernels;

}  // namespace

void count(Counter counter) {
  ++counts[static_cast<size_t>(counter)];
  if (counter == Counter::kKernel) ++unflushedKernels;
  if (counter == Counter::kL3Flush) unflushedKernels = 0;
}

uint64_t countNamed(std::string_view name) {
  const auto* found = std::ranges::find(kCounterNames, name);
  if (found != kCounterNames.end()) return counts[found - kCounterNames.begin()];
  std::fprintf(stderr, "fake_xe: there is no counter \"%.*s\"\n", static_cast<int>(name.size()),
               name.data());
  std::abort();
}

uint64_t kernelsSinceL3Flush() { return unflushedKernels; }

void printCounts() {
  for (size_t i = 0; i < counts.size(); ++i)
    if (counts[i] != 0)
      std::fprintf(stderr, "fake_xe: %8" PRIu64 " %s\n", counts[i], kCounterNames[i]);
}

}  // namespace fake_xe
