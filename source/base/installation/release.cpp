#include "base/installation/release.hpp"

#include <algorithm>

#include "base/os/elf_file.hpp"
#include "base/os/files.hpp"
#include "base/text.hpp"

namespace urchin {
namespace {

constexpr uint64_t kMostRead = 1 << 16;
constexpr std::string_view kUrchinLead = "Urchin for DPC++ ";
constexpr std::string_view kCompilerLead = "oneAPI DPC++/C++ Compiler ";
constexpr size_t kYearDigits = 4;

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

/// The release with which the text after `lead` starts. A patch number may follow it.
std::optional<Release> releaseAfter(std::string_view lead, std::string_view text) {
  const size_t at = text.find(lead);
  if (at == text.npos) return std::nullopt;
  text.remove_prefix(at + lead.size());
  return Release::parse(text.substr(0, text.find_first_not_of("0123456789", kYearDigits + 1)));
}

}  // namespace

std::optional<Release> Release::parse(std::string_view text) {
  if (text.find('.') != kYearDigits) return std::nullopt;
  const auto year = parseNumber(text.substr(0, kYearDigits));
  const auto update = parseNumber(text.substr(kYearDigits + 1));
  if (!year || !update) return std::nullopt;
  // The text also names a folder, so a spelling with leading zeros is not the same release.
  const Release release{*year, *update};
  return release.text() == text ? std::optional(release) : std::nullopt;
}

std::string Release::text() const { return format("{}.{}", year, update); }

std::string listReleases(std::span<const Release> releases) {
  std::string list;
  for (const Release& release : releases) list += (list.empty() ? "" : ", ") + release.text();
  return list;
}

bool isBuiltByUrchin(const std::string& path) {
  return notesOf(ElfFile(path)).find(kUrchinLead) != std::string::npos;
}

std::optional<Release> releaseOfFile(const std::string& path) {
  const ElfFile file(path);
  if (const auto release = releaseAfter(kUrchinLead, notesOf(file))) return release;
  return releaseAfter(kCompilerLead, commentOf(file));
}

std::optional<Release> releaseOfSycl(const std::string& libsycl) {
  if (const auto noted = releaseOfFile(libsycl)) return noted;
  const std::string name = format("{}.", fileNameOf(libsycl));
  if (name.find(".so.8.") != name.npos) return Release{2025, 3};
  if (name.find(".so.9.") != name.npos) return Release{2026, 0};
  return std::nullopt;
}

std::string explainMismatch(const std::string& other, std::optional<Release> otherRelease,
                            std::string_view self) {
  if (!otherRelease || otherRelease == ownRelease()) return {};
  return format("{} is for DPC++ {}, and {} is for DPC++ {}", other, otherRelease->text(), self,
                ownRelease().text());
}

}  // namespace urchin
