// The forms that device code comes in. Nothing here needs the lock.
#pragma once

#include <span>

#include "call.hpp"

namespace stand_in {

enum class ImageKind { Ptx, Fatbin, Elf };

struct Sources {
  std::vector<std::string> texts;
  /// The newest architecture that they were written for.
  int target = 0;
  /// The limit that they were compiled with, or 0.
  unsigned registers = 0;
};

ImageKind kindOf(const void* image);
/// The length that a fatbin or an ELF file gives itself.
size_t declaredSize(const void* image);
/// The PTX in an image that suits the devices. Throws `Refusal` or `ptx::Rejected`.
Sources sourcesOf(const void* image);
/// What the linker gives instead of a cubin: an ELF file with the sources in its one section.
std::vector<char> linkedImage(const Sources& sources);

}  // namespace stand_in
