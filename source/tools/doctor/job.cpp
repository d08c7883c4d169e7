#include "tools/doctor/job.hpp"

#include <numeric>

#include "base/text.hpp"
#include "tools/devices/runtime.hpp"
#include "tools/doctor/job_launch.hpp"
#include "tools/doctor/probe.hpp"

namespace urchin::tools::doctor {
namespace {

constexpr char kSource[] =
    "kernel void square(global uint* v) { size_t i = get_global_id(0); v[i] *= v[i]; }";

constexpr char kPtx[] = R"(.version 7.0
.target sm_50
.address_size 64
.visible .entry square(.param .u64 v) {
  .reg .u32 %r<4>;
  .reg .u64 %p<2>;
  ld.param.u64 %p0, [v];
  mov.u32 %r0, %ctaid.x;
  mov.u32 %r1, %ntid.x;
  mov.u32 %r2, %tid.x;
  mad.lo.u32 %r0, %r0, %r1, %r2;
  mul.wide.u32 %p1, %r0, 4;
  add.u64 %p0, %p0, %p1;
  ld.u32 %r3, [%p0];
  mul.lo.u32 %r3, %r3, %r3;
  st.u32 [%p0], %r3;
  ret;
})";

/// The same kernel as SPIR-V.
std::vector<uint32_t> assembleKernel() {
  enum Id : uint32_t {
    Square = 1,
    GlobalId,
    U32,
    U64,
    Ids,
    IdsPointer,
    U32Pointer,
    Void,
    Signature,
    Values,
    Entry,
    AllIds,
    Index,
    Place,
    Value,
    Squared,
    Bound,
  };
  std::vector<uint32_t> words{0x07230203, 0x10000, 0, Bound, 0};
  const auto add = [&](uint32_t opcode, std::initializer_list<uint32_t> operands) {
    words.push_back((operands.size() + 1) << 16 | opcode);
    words.insert(words.end(), operands);
  };
  add(17, {4});                                        // Capability Addresses
  add(17, {6});                                        // Capability Kernel
  add(17, {11});                                       // Capability Int64
  add(14, {2, 2});                                     // MemoryModel Physical64 OpenCL
  add(15, {6, Square, 0x61757173, 0x6572, GlobalId});  // EntryPoint Kernel "square"
  add(3, {3, 102000});                                 // Source OpenCL_C 1.2
  add(71, {GlobalId, 11, 28});                         // Decorate BuiltIn GlobalInvocationId
  add(71, {GlobalId, 22});                             // Decorate Constant
  add(21, {U32, 32, 0});                               // TypeInt
  add(21, {U64, 64, 0});                               // TypeInt
  add(23, {Ids, U64, 3});                              // TypeVector
  add(32, {IdsPointer, 1, Ids});                       // TypePointer Input
  add(32, {U32Pointer, 5, U32});                       // TypePointer CrossWorkgroup
  add(19, {Void});                                     // TypeVoid
  add(33, {Signature, Void, U32Pointer});              // TypeFunction
  add(59, {IdsPointer, GlobalId, 1});                  // Variable Input
  add(54, {Void, Square, 0, Signature});               // Function
  add(55, {U32Pointer, Values});                       // FunctionParameter
  add(248, {Entry});                                   // Label
  add(61, {Ids, AllIds, GlobalId});                    // Load
  add(81, {U64, Index, AllIds, 0});                    // CompositeExtract
  add(70, {U32Pointer, Place, Values, Index});         // InBoundsPtrAccessChain
  add(61, {U32, Value, Place});                        // Load
  add(132, {U32, Squared, Value, Value});              // IMul
  add(62, {Place, Squared});                           // Store
  add(253, {});                                        // Return
  add(56, {});                                         // FunctionEnd
  return words;
}

/// Makes the program through OpenCL itself, because UR has no function that takes source code.
ur_program_handle_t programFromSource(ur_context_handle_t context) {
  using Create = void* (*)(ur_native_handle_t, uint32_t, const char**, const size_t*, int32_t*);
  auto openCl = Library::open("libOpenCL.so.1");
  const auto create = openCl.ok() ? (*openCl).symbol<Create>("clCreateProgramWithSource") : nullptr;
  if (!create) return nullptr;
  ur_native_handle_t nativeContext = 0;
  UR_REQUIRE(urContextGetNativeHandle, context, &nativeContext);
  const char* source = kSource;
  int32_t code = 0;
  void* native = create(nativeContext, 1, &source, nullptr, &code);
  if (!native) throw Error(format("clCreateProgramWithSource gave {}", code));
  const ur_program_native_properties_t owned{UR_STRUCTURE_TYPE_PROGRAM_NATIVE_PROPERTIES, nullptr,
                                             true};
  ur_program_handle_t program = nullptr;
  UR_REQUIRE(urProgramCreateWithNativeHandle, reinterpret_cast<ur_native_handle_t>(native), context,
             &owned, &program);
  return program;
}

/// Null if we have no form of the kernel that the device takes.
ur_kernel_handle_t buildKernel(const FoundDevice& device, ur_context_handle_t context) {
  const auto ask = [&](ur_device_info_t query) {
    return QueryAnswer(UR_FUNCTION(urDeviceGetInfo), device.handle, query);
  };
  const bool isOpenCl = device.backend == UR_BACKEND_OPENCL;
  const bool compiles = ask(UR_DEVICE_INFO_COMPILER_AVAILABLE).as<ur_bool_t>();
  const bool takesSpirv = ask(UR_DEVICE_INFO_IL_VERSION).text().find("SPIR-V") != std::string::npos;
  if (isOpenCl && compiles && !takesSpirv) sendToParent({"no SPIR-V"});
  ur_program_handle_t program = nullptr;
  if (compiles && takesSpirv && ask(UR_DEVICE_INFO_ADDRESS_BITS).as<uint32_t>() == 64) {
    const std::vector<uint32_t> words = assembleKernel();
    UR_REQUIRE(urProgramCreateWithIL, context, words.data(), words.size() * sizeof words[0],
               nullptr, &program);
  } else if (compiles && isOpenCl) {
    program = programFromSource(context);
  } else if (device.backend == UR_BACKEND_CUDA) {
    ur_device_handle_t handle = device.handle;
    size_t size = sizeof kPtx;
    const auto* bytes = reinterpret_cast<const uint8_t*>(kPtx);
    UR_REQUIRE(urProgramCreateWithBinary, context, 1, &handle, &size, &bytes, nullptr, &program);
  }
  if (!program) return nullptr;
  UR_REQUIRE(urProgramBuild, context, program, "");
  ur_kernel_handle_t kernel = nullptr;
  UR_REQUIRE(urKernelCreate, program, "square", &kernel);
  return kernel;
}

}  // namespace

void runJob(const FoundDevice& device) {
  constexpr size_t kCount = 1024, kBytes = kCount * sizeof(uint32_t);
  sendToParent({"step", "making a context and a queue"});
  ur_context_handle_t context = nullptr;
  UR_REQUIRE(urContextCreate, 1, &device.handle, nullptr, &context);
  ur_queue_handle_t queue = nullptr;
  UR_REQUIRE(urQueueCreate, context, device.handle, nullptr, &queue);

  sendToParent({"step", "writing a buffer"});
  std::vector<uint32_t> sent(kCount), received(kCount);
  std::iota(sent.begin(), sent.end(), 2);
  ur_mem_handle_t buffer = nullptr;
  UR_REQUIRE(urMemBufferCreate, context, UR_MEM_FLAG_READ_WRITE, kBytes, nullptr, &buffer);
  UR_REQUIRE(urEnqueueMemBufferWrite, queue, buffer, true, 0, kBytes, sent.data(), 0, nullptr,
             nullptr);

  sendToParent({"step", "building a kernel"});
  ur_kernel_handle_t kernel = buildKernel(device, context);
  if (kernel) {
    sendToParent({"step", "running a kernel"});
    jobLaunchers().at(releaseOfLoader())(queue, kernel, buffer, kCount);
    UR_REQUIRE(urQueueFinish, queue);
  }

  sendToParent({"step", "reading a buffer"});
  UR_REQUIRE(urEnqueueMemBufferRead, queue, buffer, true, 0, kBytes, received.data(), 0, nullptr,
             nullptr);
  for (size_t i = 0; i < kCount; ++i) {
    const uint32_t expected = kernel ? sent[i] * sent[i] : sent[i];
    if (received[i] != expected)
      throw Error(format("wrong result: element {} is {}, not {}", i, received[i], expected));
  }
  sendToParent({"passed", kernel ? "ran a kernel and got the right results"
                                 : "copied data there and back intact (no kernel was tried)"});
}

}  // namespace urchin::tools::doctor
