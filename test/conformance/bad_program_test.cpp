// Images and metadata that are cut short or corrupt.
#include <algorithm>

#include "support/fixture.h"

namespace conformance {
namespace {

class BadProgramTest : public DeviceTest {
 protected:
  ur_result_t tryBinary(std::string_view image, Program& program,
                        const ur_program_metadata_t* entry = nullptr) {
    // A copy of the exact size, so that a sanitizer sees a read past its end.
    const Bytes exact(image.begin(), image.end());
    const uint8_t* start = exact.data();
    size_t size = exact.size();
    const ur_program_properties_t properties{UR_STRUCTURE_TYPE_PROGRAM_PROPERTIES, nullptr,
                                             entry ? 1u : 0u, entry};
    return urProgramCreateWithBinary(context, 1, &device, &size, &start, &properties,
                                     program.out());
  }

  /// For CUDA a link gives a cubin, where a build would leave PTX.
  std::string nativeBinary() {
    const Program inputs[] = {loadProgram(context, device, "caller"),
                              loadProgram(context, device, "callee")};
    for (const Program& input : inputs) MUST(urProgramCompile(context, input, nullptr));
    const ur_program_handle_t handles[] = {inputs[0], inputs[1]};
    Program linked;
    MUST(urProgramLink(context, 2, handles, nullptr, linked.out()));
    std::string binary(info<size_t>(linked, UR_PROGRAM_INFO_BINARY_SIZES), '\0');
    char* place = binary.data();
    MUST(urProgramGetInfo(linked, UR_PROGRAM_INFO_BINARIES, sizeof place, &place, nullptr));
    return binary;
  }

  void requireCuda() const {
    if (GetParam()->backend != UR_BACKEND_CUDA) skip("only CUDA takes PTX and reads metadata");
    if (embeddedFile("basic.ptx").empty()) skip("the suite has no PTX");
  }
};
DEVICE_SUITE(BadPrograms, BadProgramTest);

TEST_P(BadPrograms, SpirvIsRefusedWhereverItIsCut) {
  const std::string_view spirv = spirvFor(device, "caller");
  // Up to its first entry point, a module may be a whole one that is empty.
  for (size_t size = spirv.find("call_triple"); size < spirv.size(); ++size) {
    Program program;
    ASSERT_EQ(urProgramCreateWithIL(context, spirv.data(), size, nullptr, program.out()),
              UR_RESULT_ERROR_INVALID_BINARY)
        << size;
    EXPECT_SAYS(lastError(adapter), size % 4 == 0 ? "cut short" : "whole words");
  }
}

TEST_P(BadPrograms, SpirvMayBePaddedButNotEndInZeros) {
  std::string spirv = std::string(spirvFor(device, "callee")) + std::string(8, '\0');
  Program program;
  MUST(urProgramCreateWithIL(context, spirv.data(), spirv.size(), nullptr, program.out()));
  std::fill(spirv.end() - 32, spirv.end(), '\0');
  EXPECT_ERROR(INVALID_BINARY,
               urProgramCreateWithIL(context, spirv.data(), spirv.size(), nullptr, program.out()));
}

TEST_P(BadPrograms, ANativeBinaryIsRefusedWhereverItIsCut) {
  const std::string binary = nativeBinary();
  Program program;
  MUST(tryBinary(binary, program));
  for (size_t size = 1; size < binary.size(); size += size < 200 ? 1 : 97) {
    for (const size_t kept : {size, binary.size() - size}) {
      const ur_result_t result = tryBinary({binary.data(), kept}, program);
      // A format that we do not know reaches a Level Zero driver only with the build.
      if (result == UR_RESULT_SUCCESS && GetParam()->backend == UR_BACKEND_LEVEL_ZERO) {
        ASSERT_EQ(urProgramBuild(context, program, nullptr), UR_RESULT_ERROR_PROGRAM_BUILD_FAILURE);
        continue;
      }
      ASSERT_EQ(result, UR_RESULT_ERROR_INVALID_BINARY) << kept << " of " << binary.size();
      EXPECT_SAYS(lastError(adapter), std::to_string(kept));
    }
  }
}

TEST_P(BadPrograms, ACutElfFileReachesNoDriver) {
  Program program;
  EXPECT_ERROR(INVALID_BINARY, tryBinary("\177ELF\2\1\1", program));
  EXPECT_SAYS(lastError(adapter), "cut short");
}

TEST_P(BadPrograms, ANegativeLengthIsRefused) {
  const uint8_t* start = reinterpret_cast<const uint8_t*>("\3\2\43\7");
  size_t size = SIZE_MAX - 3;
  Program program;
  EXPECT_ERROR(INVALID_SIZE, urProgramCreateWithBinary(context, 1, &device, &size, &start, nullptr,
                                                       program.out()));
  spirvFor(device, "basic");
  EXPECT_ERROR(INVALID_SIZE, urProgramCreateWithIL(context, start, size, nullptr, program.out()));
}

TEST_P(BadPrograms, CutPtxFailsToBuild) {
  requireCuda();
  const std::string_view ptx = embeddedFile("basic.ptx");
  Program program;
  MUST(tryBinary(ptx.substr(0, ptx.rfind("ret;")), program));
  EXPECT_ERROR(PROGRAM_BUILD_FAILURE, urProgramBuild(context, program, nullptr));
  EXPECT_SAYS(lastError(adapter), "CUDA_ERROR_INVALID_PTX");
}

TEST_P(BadPrograms, MetadataOfTheWrongLengthOrTypeIsRefused) {
  requireCuda();
  constexpr auto kBytes = UR_PROGRAM_METADATA_TYPE_BYTE_ARRAY;
  uint32_t sides[] = {96, 0, 4, 2, 1};
  const std::pair<ur_program_metadata_t, const char*> cases[] = {
      {{"add@reqd_work_group_size", kBytes, 16, {.pData = sides}}, "96 bits, and 8 bytes follow"},
      {{"table@global_id_mapping", kBytes, SIZE_MAX, {.pData = sides}}, "any memory"},
      {{"add@max_linear_work_group_size", kBytes, 20, {.pData = sides}}, "not a number"},
      {{"add@reqd_sub_group_size",
        UR_PROGRAM_METADATA_TYPE_UINT64,
        8,
        {.data64 = (1ul << 32) + 32}},
       "at most 4294967295"}};
  for (const auto& [entry, words] : cases) {
    Program program;
    EXPECT_NE(tryBinary(embeddedFile("basic.ptx"), program, &entry), UR_RESULT_SUCCESS);
    EXPECT_SAYS(lastError(adapter), words);
    EXPECT_SAYS(lastError(adapter), entry.pName);
  }
}

}  // namespace
}  // namespace conformance
