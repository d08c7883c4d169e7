#include "base/installation/release.hpp"

#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <cstring>
#include <vector>

#include "base/on_exit.hpp"
#include "base/os/files.hpp"

namespace urchin {
namespace {

/// What Urchin's build and the compilers have noted in an ELF file.
std::string notesOf(const std::string& path) {
  constexpr size_t kMostRead = 1 << 16;
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return {};
  const OnExit closer([&] { close(file); });
  const auto read = [&](void* to, size_t size, uint64_t offset) {
    return pread(file, to, size, static_cast<off_t>(offset)) == static_cast<ssize_t>(size);
  };
  const auto contents = [&](const ElfW(Shdr) & section) {
    std::string bytes(std::min<size_t>(section.sh_size, kMostRead), '\0');
    return read(bytes.data(), bytes.size(), section.sh_offset) ? bytes : "";
  };
  ElfW(Ehdr) header{};
  if (!read(&header, sizeof header, 0) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_shstrndx >= header.e_shnum)
    return {};
  std::vector<ElfW(Shdr)> sections(header.e_shnum);
  if (!read(sections.data(), sections.size() * sizeof sections[0], header.e_shoff)) return {};
  const std::string names = contents(sections[header.e_shstrndx]);
  std::string notes;
  for (const auto& section : sections) {
    const std::string_view name = section.sh_name < names.size() ? &names[section.sh_name] : "";
    if ((name == ".note.urchin" || name == ".comment") && notes.size() < kMostRead)
      notes += contents(section);
  }
  return notes;
}

}  // namespace

std::string releaseOfFile(const std::string& path) {
  const std::string comment = notesOf(path);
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
