#include "cuda/jit_input.hpp"

#include <elf.h>

#include "base/text.hpp"
#include "core/program/binary.hpp"

namespace urchin::cu {
namespace {

// NVIDIA does not document these two structures. They match what CUDA 12's fatbinary writes.
struct FatbinHeader {
  uint32_t magic;
  uint16_t version;
  uint16_t size;
  uint64_t payloadSize;
};

struct FatbinEntry {
  static constexpr uint16_t kCubin = 2;

  uint16_t kind;
  uint16_t version;
  uint32_t size;
  uint64_t payloadSize;
  /// Zero unless the payload is compressed.
  uint32_t compressedSize;
};

Status checkHeaderSize(const char* part, size_t size, size_t least) {
  if (size >= least) return {};
  return fail(UR_RESULT_ERROR_INVALID_BINARY,
              "the fatbin is corrupt: {} has {} bytes, and needs {}", part, size, least);
}

Status checkFatbin(std::string_view image) {
  const auto header = binary::read<FatbinHeader>(image);
  UR_TRY(binary::checkPart(image, "fatbin", "its header", 0, sizeof header));
  UR_TRY(checkHeaderSize("its header", header.size, sizeof header));
  UR_TRY(binary::checkPart(image, "fatbin", "its contents", header.size, header.payloadSize));
  if (header.version != 1) return {};
  image = image.substr(0, header.size + header.payloadSize);
  for (uint64_t at = header.size; at < image.size();) {
    const auto entry = binary::read<FatbinEntry>(image, at);
    UR_TRY(checkHeaderSize("an entry's header", entry.size, sizeof entry));
    at += entry.size;
    UR_TRY(binary::checkPart(image, "fatbin", "an entry", at, entry.payloadSize));
    const std::string_view payload = image.substr(at, entry.payloadSize);
    UR_TRY(binary::checkPart(payload, "fatbin's entry", "its compressed code", 0,
                             entry.compressedSize));
    if (entry.kind == entry.kCubin && entry.compressedSize == 0 && payload.starts_with(ELFMAG))
      UR_TRY(binary::checkElf(payload, "fatbin's cubin"));
    at += entry.payloadSize;
  }
  return {};
}

}  // namespace

Result<Form> formOf(std::string_view image) {
  constexpr uint32_t kFatbinMagic = 0xba55ed50;
  if (binary::read<uint32_t>(image) == kFatbinMagic) {
    UR_TRY(checkFatbin(image));
    return Form::Fatbin;
  }
  if (image.starts_with(ELFMAG)) {
    UR_TRY(binary::checkElf(image, "cubin"));
    if (image[EI_CLASS] == ELFCLASS64 && image[EI_DATA] == ELFDATA2LSB) return Form::Cubin;
    return fail(UR_RESULT_ERROR_INVALID_BINARY, "the cubin is not 64-bit and little-endian");
  }
  if (image.substr(0, image.find('\0')).find(".version") != image.npos) return Form::Ptx;
  return fail(UR_RESULT_ERROR_INVALID_BINARY, "the {} bytes are not PTX, a cubin or a fatbin",
              image.size());
}

Result<std::optional<uint32_t>> registerLimitIn(std::string_view options) {
  constexpr std::string_view kRegisters = "maxrregcount";
  const size_t at = options.rfind(kRegisters);
  if (at == options.npos) return std::optional<uint32_t>();
  std::string_view value = trim(options.substr(at + kRegisters.size()), " \t=");
  value = trim(value.substr(0, value.find_first_of(" \t\r\n")), "\"'");
  const auto count = parseNumber(value);
  if (count && *count != 0) return count;
  return fail(UR_RESULT_ERROR_INVALID_VALUE, "maxrregcount takes a positive number, not {}",
              quote(value));
}

}  // namespace urchin::cu
