// Usage: urchin-feature-client WAY MODULE[,MODULE...] KERNEL...
//
// Makes a program of SPIR-V files, and runs each kernel on each device of the first OpenCL
// platform. It prints a line for each: the kernel, the device's index, and the first number that
// the kernel left or else why it did not run. WAY says how the program is made:
//
//   build   from one module
//   create  the same, and its kernels are created but not run
//   link    by compiling and linking the modules
//   binary  from the binary of a program that was built, as a cache would
//   import  from the native handle of a program that was built
#include <ur_api.h>

#include <array>
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

/// Without it, Intel's CPU driver reads these modules with the built-in functions of OpenCL C 1.2.
constexpr char kOptions[] = "-cl-std=CL3.0";

ur_adapter_handle_t adapter = nullptr;
ur_context_handle_t context = nullptr;
std::vector<ur_device_handle_t> devices;

void must(ur_result_t result) {
  if (result == UR_RESULT_SUCCESS) return;
  const char* message = "";
  int32_t nativeCode = 0;
  if (adapter) urAdapterGetLastError(adapter, &message, &nativeCode);
  throw std::runtime_error(*message ? message : "result " + std::to_string(result));
}

ur_adapter_handle_t findOpenCl() {
  uint32_t count = 0;
  must(urAdapterGet(0, nullptr, &count));
  std::vector<ur_adapter_handle_t> adapters(count);
  must(urAdapterGet(count, adapters.data(), nullptr));
  for (ur_adapter_handle_t each : adapters) {
    ur_backend_t backend = UR_BACKEND_UNKNOWN;
    must(urAdapterGetInfo(each, UR_ADAPTER_INFO_BACKEND, sizeof backend, &backend, nullptr));
    if (backend == UR_BACKEND_OPENCL) return each;
  }
  throw std::runtime_error("there is no OpenCL adapter");
}

void start() {
  must(urLoaderInit(0, nullptr));
  adapter = findOpenCl();
  ur_platform_handle_t platform = nullptr;
  must(urPlatformGet(adapter, 1, &platform, nullptr));
  uint32_t count = 0;
  must(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, 0, nullptr, &count));
  devices.resize(count);
  must(urDeviceGet(platform, UR_DEVICE_TYPE_ALL, count, devices.data(), nullptr));
  must(urContextCreate(count, devices.data(), nullptr, &context));
}

std::vector<ur_program_handle_t> load(const std::string& paths) {
  std::vector<ur_program_handle_t> programs;
  std::istringstream list(paths);
  for (std::string path; std::getline(list, path, ',');) {
    std::ifstream file(path, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    must(urProgramCreateWithIL(context, bytes.data(), bytes.size(), nullptr,
                               &programs.emplace_back()));
  }
  return programs;
}

ur_program_handle_t copyThroughBinary(ur_program_handle_t built) {
  size_t size = 0;
  must(urProgramGetInfo(built, UR_PROGRAM_INFO_BINARY_SIZES, sizeof size, &size, nullptr));
  std::vector<uint8_t> binary(size);
  const uint8_t* start = binary.data();
  must(urProgramGetInfo(built, UR_PROGRAM_INFO_BINARIES, sizeof start, &start, nullptr));
  ur_program_handle_t copy = nullptr;
  must(urProgramCreateWithBinary(context, 1, devices.data(), &size, &start, nullptr, &copy));
  must(urProgramBuild(context, copy, kOptions));
  return copy;
}

ur_program_handle_t makeProgram(const std::string& way, const std::string& paths) {
  const std::vector<ur_program_handle_t> inputs = load(paths);
  ur_program_handle_t program = inputs.at(0);
  if (way == "link") {
    for (ur_program_handle_t input : inputs) must(urProgramCompile(context, input, kOptions));
    must(urProgramLink(context, inputs.size(), inputs.data(), "", &program));
    return program;
  }
  must(urProgramBuild(context, program, kOptions));
  if (way == "binary") return copyThroughBinary(program);
  if (way == "import") {
    ur_native_handle_t native = 0;
    must(urProgramGetNativeHandle(program, &native));
    must(urProgramCreateWithNativeHandle(native, context, nullptr, &program));
  }
  return program;
}

std::string run(ur_program_handle_t program, const char* name, ur_device_handle_t device,
                bool onlyCreates) try {
  ur_kernel_handle_t kernel = nullptr;
  must(urKernelCreate(program, name, &kernel));
  if (onlyCreates) return "created";
  ur_queue_handle_t queue = nullptr;
  must(urQueueCreate(context, device, nullptr, &queue));
  std::array<int, 64> data{};
  ur_mem_handle_t buffer = nullptr;
  must(urMemBufferCreate(context, UR_MEM_FLAG_READ_WRITE, sizeof data, nullptr, &buffer));
  must(urEnqueueMemBufferWrite(queue, buffer, true, 0, sizeof data, data.data(), 0, nullptr,
                               nullptr));
  must(urKernelSetArgMemObj(kernel, 0, nullptr, buffer));
  const size_t offset = 0, items = data.size();
  must(urEnqueueKernelLaunch(queue, kernel, 1, &offset, &items, &items, 0, nullptr, 0, nullptr,
                             nullptr));
  must(urEnqueueMemBufferRead(queue, buffer, true, 0, sizeof data, data.data(), 0, nullptr,
                              nullptr));
  return std::to_string(data[0]);
} catch (const std::runtime_error& error) {
  return error.what();
}

}  // namespace

int main(int count, char** words) try {
  if (count < 3) throw std::runtime_error("give a way, modules and kernels");
  start();
  const std::string way = words[1];
  ur_program_handle_t program = makeProgram(way, words[2]);
  for (const char* name : std::span(words + 3, words + count)) {
    for (size_t i = 0; i < devices.size(); ++i)
      std::cout << name << ' ' << i << ' ' << run(program, name, devices[i], way == "create")
                << '\n'
                << std::flush;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
