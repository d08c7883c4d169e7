// Reads the headers and the contents of a program or a library on disk.
#pragma once

#include <link.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace urchin {

/// A file that may be missing, corrupt or not ELF at all. No read fails: a value that lies outside
/// the file reads as zeros, and a range is cut where the file ends.
class ElfFile {
 public:
  using Header = ElfW(Ehdr);
  using Segment = ElfW(Phdr);
  using SectionHeader = ElfW(Shdr);

  struct Section : SectionHeader {
    /// Cut to 128 bytes.
    std::string name;
  };

  /// Anything but a readable regular file is taken as empty. Opening a pipe does not block.
  explicit ElfFile(const std::string& path);
  ElfFile(const ElfFile&) = delete;
  ~ElfFile();

  /// Nothing unless this is an ELF file of this machine's word size.
  const std::optional<Header>& header() const { return header_; }

  /// Both lists are empty for a file that has no header.
  std::vector<Segment> segments() const;
  std::vector<Section> sections() const;

  /// How many bytes of a range lie within the file.
  uint64_t sizeWithin(uint64_t offset, uint64_t size) const;

  template <class T>
  T at(uint64_t offset) const {
    T value{};
    return read(&value, sizeof value, offset) ? value : T{};
  }

  /// Those of `count` consecutive values that lie wholly within the file.
  template <class T>
  std::vector<T> arrayAt(uint64_t offset, uint64_t count) const {
    std::vector<T> values(sizeWithin(offset, count * sizeof(T)) / sizeof(T));
    if (!read(values.data(), values.size() * sizeof(T), offset)) values.clear();
    return values;
  }

  std::string bytesAt(uint64_t offset, uint64_t size) const;

  /// The bytes up to the next null byte.
  std::string textAt(uint64_t offset) const;

 private:
  bool read(void* to, uint64_t size, uint64_t offset) const;

  int descriptor_;
  uint64_t size_ = 0;
  std::optional<Header> header_;
};

}  // namespace urchin
