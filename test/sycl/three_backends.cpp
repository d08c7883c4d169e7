// An OpenCL CPU, a Level Zero GPU and a CUDA GPU at work in one process.
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "support.hpp"

namespace {

sycl::device deviceOf(sycl::backend backend, const std::string& name) {
  for (const sycl::device& device : sycl::device::get_devices()) {
    if (device.get_backend() == backend) return device;
  }
  harness::skip("there is no device of " + name);
}

std::array<DrainedQueue, 3> oneQueueOfEach() {
  return {DrainedQueue(deviceOf(sycl::backend::opencl, "OpenCL")),
          DrainedQueue(deviceOf(sycl::backend::ext_oneapi_level_zero, "Level Zero")),
          DrainedQueue(deviceOf(sycl::backend::ext_oneapi_cuda, "CUDA"))};
}

}  // namespace

TEST(bufferPassesBetweenEachPair) {
  auto queues = oneQueueOfEach();
  std::vector<int> values = iota(200);
  {
    sycl::buffer buffer(values);
    for (const int digit : {1, 2, 3, 1, 3, 2, 1}) {
      queues.at(digit - 1).submit([&](sycl::handler& handler) {
        const sycl::accessor data(buffer, handler, sycl::read_write);
        handler.parallel_for(200, [=](sycl::id<1> i) { data[i] = data[i] * 10 + digit; });
      });
    }
  }
  checkEach(values, 200, [](std::size_t i) { return i * 10'000'000 + 1231321; });
}

HIDDEN_TEST(eachRefusesAnAllocation) {
  for (const sycl::queue& queue : oneQueueOfEach()) {
    CHECK(sycl::malloc_device(std::size_t{1} << 60, queue) == nullptr);
  }
}

TEST(oneLogFileHasTheRecordsOfAll) {
  const std::string file =
      std::filesystem::temp_directory_path() / ("three_backends." + harness::show(getpid()));
  setenv("UR_LOG", ("level:error;output:file," + file).c_str(), 1);
  harness::runAlone("eachRefusesAnAllocation");
  std::ostringstream log;
  log << std::ifstream(file).rdbuf();
  std::filesystem::remove(file);
  for (const std::string component : {"OPENCL", "LEVEL_ZERO", "CUDA"}) {
    checkContains(log.str(), "<" + component + ">[ERROR]: urUSMDeviceAlloc failed");
  }
}
