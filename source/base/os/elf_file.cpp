#include "base/os/elf_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <string_view>

namespace urchin {

ElfFile::ElfFile(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat facts{};
  if (descriptor_ < 0 || fstat(descriptor_, &facts) != 0 || !S_ISREG(facts.st_mode)) return;
  size_ = facts.st_size;
  const auto header = at<Header>(0);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_ehsize == sizeof header)
    header_ = header;
}

ElfFile::~ElfFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::vector<ElfFile::Segment> ElfFile::segments() const {
  if (!header_) return {};
  return arrayAt<Segment>(header_->e_phoff, header_->e_phnum);
}

std::vector<ElfFile::Section> ElfFile::sections() const {
  constexpr uint64_t kLargestNameTable = 1 << 20;
  constexpr size_t kLongestName = 128;
  if (!header_) return {};
  const auto headers = arrayAt<SectionHeader>(header_->e_shoff, header_->e_shnum);
  std::string names;
  if (header_->e_shstrndx < headers.size()) {
    const SectionHeader& table = headers[header_->e_shstrndx];
    names = bytesAt(table.sh_offset, std::min<uint64_t>(table.sh_size, kLargestNameTable));
  }
  std::vector<Section> sections;
  sections.reserve(headers.size());
  for (const SectionHeader& header : headers) {
    const std::string_view name = std::string_view(names).substr(
        std::min<size_t>(header.sh_name, names.size()), kLongestName);
    sections.push_back({header, std::string(name.substr(0, name.find('\0')))});
  }
  return sections;
}

uint64_t ElfFile::sizeWithin(uint64_t offset, uint64_t size) const {
  return std::min(size, size_ - std::min(offset, size_));
}

std::string ElfFile::bytesAt(uint64_t offset, uint64_t size) const {
  std::string bytes(sizeWithin(offset, size), '\0');
  if (!read(bytes.data(), bytes.size(), offset)) bytes.clear();
  return bytes;
}

std::string ElfFile::textAt(uint64_t offset) const {
  constexpr uint64_t kChunk = 256;
  for (std::string text;;) {
    const std::string chunk = bytesAt(offset + text.size(), kChunk);
    const size_t end = chunk.find('\0');
    text.append(chunk, 0, end);
    if (end != std::string::npos || chunk.size() < kChunk) return text;
  }
}

bool ElfFile::read(void* to, uint64_t size, uint64_t offset) const {
  if (sizeWithin(offset, size) != size) return false;
  // Linux reads at most 2 GiB in one call.
  for (uint64_t done = 0; done < size;) {
    const ssize_t count = pread(descriptor_, static_cast<char*>(to) + done, size - done,
                                static_cast<off_t>(offset + done));
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

}  // namespace urchin
