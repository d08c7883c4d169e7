#pragma once

#include <link.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <optional>
#include <string>

namespace urchin::tools::doctor {

/// Reads a program or a library that may be corrupt. Whatever lies outside the file reads as zeros.
class ElfReader {
 public:
  explicit ElfReader(const std::string& path) : file_(path, std::ios::binary | std::ios::ate) {
    size_ = std::max<std::streamoff>(file_.tellg(), 0);
  }

  /// Nothing unless the file is an ELF file of this machine's word size.
  std::optional<ElfW(Ehdr)> header() {
    const auto found = at<ElfW(Ehdr)>(0);
    if (std::memcmp(found.e_ident, ELFMAG, SELFMAG) != 0 || found.e_ehsize != sizeof found)
      return std::nullopt;
    return found;
  }

  /// How many bytes of a range the file has.
  uint64_t sizeWithin(uint64_t offset, uint64_t size) const {
    return std::min(size, size_ - std::min(offset, size_));
  }

  template <class T>
  T at(uint64_t offset) {
    T value{};
    return seek(offset).read(reinterpret_cast<char*>(&value), sizeof value) ? value : T{};
  }
  std::string textAt(uint64_t offset) {
    std::string text;
    std::getline(seek(offset), text, '\0');
    return text;
  }
  /// Fewer where the file ends.
  std::string bytesAt(uint64_t offset, uint64_t size) {
    std::string bytes(sizeWithin(offset, size), '\0');
    seek(offset).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    return bytes;
  }

 private:
  std::istream& seek(uint64_t offset) {
    file_.clear();
    return file_.seekg(static_cast<std::streamoff>(offset));
  }

  std::ifstream file_;
  uint64_t size_;
};

}  // namespace urchin::tools::doctor
