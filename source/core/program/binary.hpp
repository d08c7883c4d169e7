// Bounds checks for a program's binary. Drivers trust the offsets and lengths inside it, and crash
// if those point outside it.
#pragma once

#include <string_view>

#include "base/status.hpp"

namespace urchin::binary {

/// The value at `offset`. Whatever lies outside the bytes reads as zeros.
template <class T>
T read(std::string_view bytes, uint64_t offset = 0) {
  T value{};
  if (offset < bytes.size()) bytes.copy(reinterpret_cast<char*>(&value), sizeof value, offset);
  return value;
}

/// Fails unless a part lies within the bytes. `kind` and `part` are for the message.
Status checkPart(std::string_view bytes, const char* kind, const char* part, uint64_t offset,
                 uint64_t size);

/// Checks bytes that start with the ELF magic. Only 64-bit little-endian files are checked in
/// depth.
Status checkElf(std::string_view bytes, const char* kind = "ELF file");

/// Checks SPIR-V, an ELF file or an archive of them. Any other format is left to the driver.
Status check(std::string_view bytes);

}  // namespace urchin::binary
