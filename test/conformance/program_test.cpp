#include <algorithm>

#include "support/fixture.h"

namespace conformance {
namespace {

class ProgramTest : public DeviceTest {
 protected:
  Program compiled(const char* module) {
    Program program = loadProgram(context, device, module);
    MUST(urProgramCompile(context, program, nullptr));
    return program;
  }

  ur_result_t link(const std::vector<ur_program_handle_t>& inputs, ur_program_handle_t* out) {
    if (!info<ur_bool_t>(device, UR_DEVICE_INFO_LINKER_AVAILABLE)) skip("the device has no linker");
    return urProgramLink(context, inputs.size(), inputs.data(), nullptr, out);
  }

  void expectTriples(ur_program_handle_t program) {
    const Kernel kernel = makeKernel(program, "call_triple");
    const Mem buffer = makeBuffer(context, Words{1, 2, 5});
    setArgs(kernel, buffer);
    launch(queue, kernel, 3);
    EXPECT_DATA(readBuffer(queue, buffer), (Words{3, 6, 15}));
  }

  ur_program_build_status_t buildStatus(ur_program_handle_t program) {
    return info<ur_program_build_status_t>(program, device, UR_PROGRAM_BUILD_INFO_STATUS);
  }
  ur_program_binary_type_t binaryType(ur_program_handle_t program) {
    return info<ur_program_binary_type_t>(program, device, UR_PROGRAM_BUILD_INFO_BINARY_TYPE);
  }

  Program loadConstants() {
    if (!info<ur_bool_t>(device, UR_DEVICE_INFO_PROGRAM_SET_SPECIALIZATION_CONSTANTS))
      skip("the device has no specialization constants");
    return loadProgram(context, device, "constants");
  }

  template <class T>
  static ur_result_t specialize(ur_program_handle_t program, uint32_t id, T value) {
    const ur_specialization_constant_info_t constant{id, sizeof value, &value};
    return urProgramSetSpecializationConstants(program, 1, &constant);
  }

  Words buildAndReadConstants(ur_program_handle_t program) {
    MUST(urProgramBuild(context, program, nullptr));
    const Kernel kernel = makeKernel(program, "read_constants");
    const Mem out = makeBuffer(context, Words(3));
    setArgs(kernel, out);
    launch(queue, kernel, 1);
    return readBuffer(queue, out);
  }
};
DEVICE_SUITE(Programs, ProgramTest);

TEST_P(Programs, Queries) {
  ur_program_handle_t program = sharedProgram();
  EXPECT_QUERY(kU32, program, UR_PROGRAM_INFO_REFERENCE_COUNT);
  EXPECT_QUERY(kHandle, program, UR_PROGRAM_INFO_CONTEXT);
  EXPECT_QUERY(kU32, program, UR_PROGRAM_INFO_NUM_DEVICES);
  EXPECT_QUERY(kArray<ur_device_handle_t>, program, UR_PROGRAM_INFO_DEVICES);
  EXPECT_QUERY(kArray<char>, program, UR_PROGRAM_INFO_IL);
  EXPECT_QUERY(kArray<size_t>, program, UR_PROGRAM_INFO_BINARY_SIZES);
  EXPECT_QUERY(kSize.optional(), program, UR_PROGRAM_INFO_NUM_KERNELS);
  EXPECT_QUERY(kString.optional(), program, UR_PROGRAM_INFO_KERNEL_NAMES);
  EXPECT_EQ(info<ur_context_handle_t>(program, UR_PROGRAM_INFO_CONTEXT), context);
  EXPECT_EQ(info<uint32_t>(program, UR_PROGRAM_INFO_NUM_DEVICES), 1u);
  EXPECT_EQ(infoArray<ur_device_handle_t>(program, UR_PROGRAM_INFO_DEVICES), std::vector{device});
}

TEST_P(Programs, BuildQueries) {
  ur_program_handle_t program = sharedProgram();
  EXPECT_QUERY(kEnum, program, device, UR_PROGRAM_BUILD_INFO_STATUS);
  EXPECT_QUERY(kString, program, device, UR_PROGRAM_BUILD_INFO_OPTIONS);
  EXPECT_QUERY(kString, program, device, UR_PROGRAM_BUILD_INFO_LOG);
  EXPECT_QUERY(kEnum, program, device, UR_PROGRAM_BUILD_INFO_BINARY_TYPE);
  EXPECT_EQ(buildStatus(program), UR_PROGRAM_BUILD_STATUS_SUCCESS);
  EXPECT_EQ(binaryType(program), UR_PROGRAM_BINARY_TYPE_EXECUTABLE);
}

TEST_P(Programs, AnAbsentFunctionHasNoAddress) {
  void* address = &address;
  EXPECT_ERROR(INVALID_KERNEL_NAME,
               urProgramGetFunctionPointer(device, sharedProgram(), "absent", &address));
  EXPECT_EQ(address, nullptr);
}

TEST_P(Programs, UnbuiltProgramHasNoKernels) {
  const Program program = loadProgram(context, device, "basic");
  EXPECT_EQ(buildStatus(program), UR_PROGRAM_BUILD_STATUS_NONE);
  Kernel kernel;
  EXPECT_ERROR(INVALID_PROGRAM_EXECUTABLE, urKernelCreate(program, "add", kernel.out()));
}

TEST_P(Programs, SpirvIsCopiedAndReadsBack) {
  const std::string_view spirv = spirvFor(device, "basic");
  std::string scratch(spirv);
  Program program;
  MUST(urProgramCreateWithIL(context, scratch.data(), scratch.size(), nullptr, program.out()));
  std::ranges::fill(scratch, 0);
  EXPECT_EQ(infoArray<char>(program, UR_PROGRAM_INFO_IL), std::vector(spirv.begin(), spirv.end()));
}

TEST_P(Programs, WhatIsNotSpirvIsRefused) {
  const Bytes junk = noise(spirvFor(device, "basic").size());
  Program program;
  EXPECT_ERROR(INVALID_BINARY,
               urProgramCreateWithIL(context, junk.data(), junk.size(), nullptr, program.out()));
  EXPECT_ERROR(INVALID_SIZE,
               urProgramCreateWithIL(context, junk.data(), 0, nullptr, program.out()));
}

TEST_P(Programs, BackendOptionsBuildAndReadBack) {
  const char* option = nullptr;
  MUST(urPlatformGetBackendOption(platform, "-O0", &option));
  const Program program = loadProgram(context, device, "callee");
  MUST(urProgramBuild(context, program, option));
  EXPECT_NE(infoString(program, device, UR_PROGRAM_BUILD_INFO_OPTIONS).find(option),
            std::string::npos);
}

// The steps of libsycl's persistent cache.
TEST_P(Programs, BinaryRoundTrip) {
  Program original;
  MUST(link({compiled("caller"), compiled("callee")}, original.out()));
  auto size = info<size_t>(original, UR_PROGRAM_INFO_BINARY_SIZES);
  Bytes binary(size);
  uint8_t* destination = binary.data();
  MUST(urProgramGetInfo(original, UR_PROGRAM_INFO_BINARIES, sizeof destination, &destination,
                        nullptr));
  original.reset();

  const uint8_t* source = binary.data();
  Program restored;
  MUST(urProgramCreateWithBinary(context, 1, &device, &size, &source, nullptr, restored.out()));
  std::ranges::fill(binary, 0);
  MUST(urProgramBuild(context, restored, nullptr));
  expectTriples(restored);
}

TEST_P(Programs, CompileThenLink) {
  Program caller = compiled("caller");
  Program callee = compiled("callee");
  EXPECT_EQ(binaryType(caller), UR_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  Program linked;
  MUST(link({caller, callee}, linked.out()));
  caller.reset();
  callee.reset();
  EXPECT_EQ(binaryType(linked), UR_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_EQ(info<ur_context_handle_t>(linked, UR_PROGRAM_INFO_CONTEXT), context);
  expectTriples(linked);
}

TEST_P(Programs, PerDeviceFormsWork) {
  if (!info<ur_bool_t>(device, UR_DEVICE_INFO_MULTI_DEVICE_COMPILE_SUPPORT_EXP))
    skip("the device has no per-device compilation");
  const Program caller = loadProgram(context, device, "caller");
  const Program callee = loadProgram(context, device, "callee");
  const ur_program_handle_t inputs[] = {caller, callee};
  for (auto* input : inputs) MUST(urProgramCompileExp(input, 1, &device, nullptr));
  Program linked;
  MUST(urProgramLinkExp(context, 1, &device, 2, inputs, nullptr, linked.out()));
  expectTriples(linked);
}

// libsycl tries this form first, and falls back on UNSUPPORTED_FEATURE alone.
TEST_P(Programs, PerDeviceBuildWorksOrDeclines) {
  const Program program = loadProgram(context, device, "callee");
  ur_result_t result = urProgramBuildExp(program, 1, &device, nullptr);
  if (result == UR_RESULT_ERROR_UNSUPPORTED_FEATURE)
    result = urProgramBuild(context, program, nullptr);
  MUST(result);
  EXPECT_EQ(buildStatus(program), UR_PROGRAM_BUILD_STATUS_SUCCESS);
}

TEST_P(Programs, FailedBuildLeavesALog) {
  const Program program = loadProgram(context, device, "caller");
  EXPECT_ERROR(PROGRAM_BUILD_FAILURE, urProgramBuild(context, program, nullptr));
  EXPECT_EQ(infoArray<ur_device_handle_t>(program, UR_PROGRAM_INFO_DEVICES), std::vector{device});
  EXPECT_EQ(buildStatus(program), UR_PROGRAM_BUILD_STATUS_ERROR);
  const std::string log = infoString(program, device, UR_PROGRAM_BUILD_INFO_LOG);
  EXPECT_NE(log.find("triple"), std::string::npos) << log;
}

TEST_P(Programs, FailedLinkSetsItsOutput) {
  const Program caller = compiled("caller");
  ur_program_handle_t output = caller;
  EXPECT_ERROR(PROGRAM_LINK_FAILURE, link({caller}, &output));
  ASSERT_NE(output, caller.get());
  if (!output) return;
  EXPECT_NE(infoString(output, device, UR_PROGRAM_BUILD_INFO_LOG), "");
  MUST(urProgramRelease(output));
}

TEST_P(Programs, ARefusedLinkGivesANullProgram) {
  const ur_program_handle_t input = sharedProgram(), none = nullptr;
  const auto expectNull = [&](ur_context_handle_t in, uint32_t count,
                              const ur_program_handle_t* inputs) {
    ur_program_handle_t plain = input, forDevices = input;
    EXPECT_NE(urProgramLink(in, count, inputs, nullptr, &plain), UR_RESULT_SUCCESS);
    EXPECT_EQ(plain, nullptr);
    EXPECT_NE(urProgramLinkExp(in, 1, &device, count, inputs, nullptr, &forDevices),
              UR_RESULT_SUCCESS);
    EXPECT_EQ(forDevices, nullptr);
  };
  expectNull(context, 0, &input);
  expectNull(context, 1, nullptr);
  expectNull(context, 1, &none);
  if (loaderChecksHandles()) expectNull(nullptr, 1, &input);
}

TEST_P(Programs, ADeviceThatTakesNoSpirvHasNoCompilerForIt) {
  if (!infoString(device, UR_DEVICE_INFO_IL_VERSION).empty()) skip("the device takes SPIR-V");
  const uint32_t header[] = {0x07230203, 0x10000, 0, 1, 0};
  Program program;
  EXPECT_ERROR(COMPILER_NOT_AVAILABLE,
               urProgramCreateWithIL(context, header, sizeof header, nullptr, program.out()));
}

TEST_P(Programs, SpecializationConstantsArriveOnePerCall) {
  const Program program = loadConstants();
  MUST(specialize(program, 7, uint32_t{1}));
  MUST(specialize(program, 7, uint32_t{70}));
  MUST(specialize(program, 9, uint64_t{90} << 32));
  EXPECT_DATA(buildAndReadConstants(program), (Words{70, 22, 90}));
}

TEST_P(Programs, SpecializationConstantsArriveTogether) {
  const Program program = loadConstants();
  const uint32_t values[] = {80, 70};
  const ur_specialization_constant_info_t constants[] = {{8, 4, &values[0]}, {7, 4, &values[1]}};
  MUST(urProgramSetSpecializationConstants(program, 2, constants));
  EXPECT_DATA(buildAndReadConstants(program), (Words{70, 80, 33}));
}

TEST_P(Programs, WrongSpecializationConstantsAreRefused) {
  const Program program = loadConstants();
  EXPECT_ERROR(INVALID_SPEC_ID, specialize(program, 1234, uint32_t{1}));
  EXPECT_ERROR(INVALID_VALUE, specialize(program, 7, uint64_t{1}));
  const ur_specialization_constant_info_t noValue{7, sizeof(uint32_t), nullptr};
  EXPECT_ERROR(INVALID_VALUE, urProgramSetSpecializationConstants(program, 1, &noValue));
}

}  // namespace
}  // namespace conformance
