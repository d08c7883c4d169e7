// Prints a line for each device query: its name, its result, and its answer in hexadecimal.
#include <ur_print.h>

#include <cstdio>
#include <string_view>

#include "gpu.hpp"

namespace {

void print(ur_device_handle_t device, ur_device_info_t query) {
  char name[128]{};
  size_t size = 0;
  urPrintDeviceInfo(query, name, sizeof name, &size);
  constexpr std::string_view kPrefix = "UR_DEVICE_INFO_";
  if (!std::string_view(name).starts_with(kPrefix)) return;

  size = 0;
  ur_result_t result = urDeviceGetInfo(device, query, 0, nullptr, &size);
  std::vector<unsigned char> answer(size);
  if (result == UR_RESULT_SUCCESS && size != 0)
    result = urDeviceGetInfo(device, query, size, answer.data(), nullptr);
  std::printf("%s %d ", name + kPrefix.size(), result);
  if (result == UR_RESULT_SUCCESS)
    for (const unsigned char byte : answer) std::printf("%02x", byte);
  std::printf("\n");
}

}  // namespace

int main() {
  // The experimental queries have ranges of their own, all below this.
  constexpr int kQueryValues = 0x10000;
  const Gpu gpu;
  for (int query = 0; query < kQueryValues; ++query)
    print(gpu.device, static_cast<ur_device_info_t>(query));
}
