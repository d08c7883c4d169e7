#include "base/installation/release.hpp"

#include <algorithm>

#include "base/os/elf_file.hpp"
#include "base/os/files.hpp"

namespace urchin {
namespace {

constexpr uint64_t kMostRead = 1 << 16;

/// The file's ELF notes. Urchin's build leaves one in each of its libraries: see profile.cpp.
std::string notesOf(const ElfFile& file) {
  std::string notes;
  for (const ElfFile::Segment& segment : file.segments()) {
    if (segment.p_type == PT_NOTE && notes.size() < kMostRead)
      notes += file.bytesAt(segment.p_offset, std::min<uint64_t>(segment.p_filesz, kMostRead));
  }
  return notes;
}

/// The section `.comment`, in which compilers leave their names and versions.
std::string commentOf(const ElfFile& file) {
  std::string comment;
  for (const ElfFile::Section& section : file.sections()) {
    if (section.name == ".comment" && comment.size() < kMostRead)
      comment += file.bytesAt(section.sh_offset, std::min<uint64_t>(section.sh_size, kMostRead));
  }
  return comment;
}

}  // namespace

std::string releaseOfFile(const std::string& path) {
  const ElfFile file(path);
  const std::string comment = notesOf(file) + commentOf(file);
  for (const std::string_view lead : {"Urchin for DPC++ ", "oneAPI DPC++/C++ Compiler "}) {
    const size_t at = comment.find(lead);
    if (at == comment.npos) continue;
    // The year and the update. Patches keep the ABI.
    const std::string_view rest = std::string_view(comment).substr(at + lead.size());
    const std::string_view release = rest.substr(0, rest.find_first_not_of("0123456789", 5));
    if (release.size() > 5 && release[4] == '.' && release.find_first_not_of("0123456789") == 4)
      return std::string(release);
  }
  return {};
}

std::string releaseOfSycl(const std::string& libsycl) {
  if (std::string noted = releaseOfFile(libsycl); !noted.empty()) return noted;
  const std::string name = format("{}.", fileNameOf(libsycl));
  return name.find(".so.8.") != name.npos   ? "2025.3"
         : name.find(".so.9.") != name.npos ? "2026.0"
                                            : "";
}

std::string explainMismatch(const std::string& path, std::string_view itsRelease,
                            std::string_view self) {
  if (itsRelease.empty() || itsRelease == ownRelease()) return {};
  return format("{} is for DPC++ {}, and {} is for DPC++ {}", path, itsRelease, self, ownRelease());
}

}  // namespace urchin
