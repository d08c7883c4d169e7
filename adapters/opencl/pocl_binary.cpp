#include "opencl/pocl_binary.hpp"

#include "core/program/binary.hpp"

namespace urchin::cl {
namespace {

constexpr char kPoclKind[] = "PoCL binary";

/// Moves `at` past a length field and the bytes that it counts.
template <class Length>
Status skipCounted(std::string_view bytes, const char* part, uint64_t& at) {
  UR_TRY(binary::checkPart(bytes, kPoclKind, part, at, sizeof(Length)));
  const uint64_t size = binary::read<Length>(bytes, at);
  at += sizeof(Length);
  UR_TRY(binary::checkPart(bytes, kPoclKind, part, at, size));
  at += size;
  return {};
}

Status checkPoclFiles(std::string_view bytes, uint64_t at, uint64_t end) {
  while (at < end) {
    UR_TRY(skipCounted<uint32_t>(bytes, "a file's name", at));
    UR_TRY(skipCounted<uint32_t>(bytes, "a file", at));
  }
  return {};
}

/// A kernel's record starts with its own size, the size of the files at its end, the size of its
/// arguments, and its name.
Status skipPoclKernel(std::string_view bytes, uint64_t& at) {
  uint64_t name = at + 2 * sizeof(uint64_t) + sizeof(uint32_t);
  UR_TRY(skipCounted<uint32_t>(bytes, "a kernel's name", name));
  const auto size = binary::read<uint64_t>(bytes, at);
  const auto files = binary::read<uint64_t>(bytes, at + sizeof size);
  UR_TRY(binary::checkPart(bytes, kPoclKind, "a kernel", at, size));
  if (files > size || size - files < name - at) {
    return fail(UR_RESULT_ERROR_INVALID_BINARY,
                "the {} is corrupt: the kernel at offset {} has {} bytes, and its files {}",
                kPoclKind, at, size, files);
  }
  at += size;
  return checkPoclFiles(bytes, at - files, at);
}

}  // namespace

Status checkPoclBinary(std::string_view bytes) {
  constexpr uint64_t kVersionAt = 16, kKernelsAt = 20, kEntriesAt = 32, kShortestHeader = 77;
  if (!bytes.starts_with("poclbin")) return {};
  UR_TRY(binary::checkPart(bytes, kPoclKind, "its header", 0, kShortestHeader));
  // The layouts that PoCL 3.1 and 7.1 write. The later header has one more size.
  const auto version = binary::read<uint32_t>(bytes, kVersionAt);
  if (version != 9 && version != 11) return {};
  uint64_t at = kShortestHeader + (version == 11 ? sizeof(uint64_t) : 0);
  UR_TRY(binary::checkPart(bytes, kPoclKind, "its header", 0, at));
  for (auto left = binary::read<uint32_t>(bytes, kEntriesAt); left != 0; --left) {
    const uint64_t files = at + sizeof(uint64_t);
    UR_TRY(skipCounted<uint64_t>(bytes, "the program's code", at));
    UR_TRY(checkPoclFiles(bytes, files, at));
  }
  for (auto left = binary::read<uint32_t>(bytes, kKernelsAt); left != 0; --left)
    UR_TRY(skipPoclKernel(bytes, at));
  return {};
}

}  // namespace urchin::cl
