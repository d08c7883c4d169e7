#include "core/program/binary.hpp"

#include <ar.h>
#include <elf.h>

#include "base/extent.hpp"
#include "base/text.hpp"
#include "core/spirv/module.hpp"

namespace urchin::binary {
namespace {

bool hasContents(const Elf64_Ehdr& file, const Elf64_Shdr& section) {
  // Intel's CPU driver uses its own ELF file types, and gives its sections the type SHT_NULL.
  if (section.sh_type == SHT_NULL) return file.e_type >= ET_LOPROC;
  // Some of a cubin's processor-specific sections, such as shared memory, take no room in the file.
  return section.sh_type != SHT_NOBITS &&
         (section.sh_type < SHT_LOPROC || section.sh_type > SHT_HIPROC);
}

Status checkTable(std::string_view bytes, const char* kind, const char* table, uint64_t offset,
                  uint64_t count, size_t stride, size_t least) {
  if (count == 0) return {};
  if (stride < least) {
    return fail(UR_RESULT_ERROR_INVALID_BINARY,
                "the {} is corrupt: the entries of {} have {} bytes, and need {}", kind, table,
                stride, least);
  }
  return checkPart(bytes, kind, table, offset,
                   count > UINT64_MAX / stride ? UINT64_MAX : count * stride);
}

Status checkSections(std::string_view bytes, const char* kind, const Elf64_Ehdr& file) {
  if (file.e_shoff == 0 && file.e_shnum == 0) return {};
  // The first section holds the numbers that are too large for the header.
  const auto first = read<Elf64_Shdr>(bytes, file.e_shoff);
  const uint64_t count = file.e_shnum != 0 ? file.e_shnum : std::max<uint64_t>(first.sh_size, 1);
  UR_TRY(checkTable(bytes, kind, "its section table", file.e_shoff, count, file.e_shentsize,
                    sizeof first));
  const auto section = [&](uint64_t index) {
    return read<Elf64_Shdr>(bytes, file.e_shoff + index * file.e_shentsize);
  };
  const uint32_t names = file.e_shstrndx == SHN_XINDEX ? first.sh_link : file.e_shstrndx;
  if (names >= count) {
    return fail(UR_RESULT_ERROR_INVALID_BINARY,
                "the {} is corrupt: its names are in section {}, and it has {}", kind, names,
                count);
  }
  const uint64_t namesSize = names == SHN_UNDEF ? UINT64_MAX : section(names).sh_size;
  for (uint64_t i = 1; i < count; ++i) {
    const Elf64_Shdr each = section(i);
    if (each.sh_size != 0 && (i == names || hasContents(file, each)))
      UR_TRY(checkPart(bytes, kind, "a section", each.sh_offset, each.sh_size));
    if (each.sh_type != SHT_NULL && each.sh_name != 0 && each.sh_name >= namesSize) {
      return fail(UR_RESULT_ERROR_INVALID_BINARY,
                  "the {} is corrupt: the name of section {} is at {}, and its names have {} bytes",
                  kind, i, each.sh_name, namesSize);
    }
  }
  return {};
}

/// Intel's GPU compiler packs the code for several devices into one `ar` archive.
Status checkArchive(std::string_view bytes) {
  for (uint64_t at = SARMAG; at < bytes.size();) {
    UR_TRY(checkPart(bytes, "archive", "a member's header", at, sizeof(ar_hdr)));
    const std::string_view digits =
        bytes.substr(at + offsetof(ar_hdr, ar_size), sizeof ar_hdr::ar_size);
    const auto size = parseNumber(trim(digits, {" \0", 2}));
    // The size is unreadable, so the rest of the archive is left to the driver.
    if (!size) return {};
    at += sizeof(ar_hdr);
    UR_TRY(checkPart(bytes, "archive", "a member", at, *size));
    if (const auto member = bytes.substr(at, *size); member.starts_with(ELFMAG))
      UR_TRY(checkElf(member, "archive's ELF file"));
    at += uint64_t{*size} + *size % 2;
    // Images are often padded.
    if (bytes.find_first_not_of('\0', at) == bytes.npos) break;
  }
  return {};
}

}  // namespace

Status checkPart(std::string_view bytes, const char* kind, const char* part, uint64_t offset,
                 uint64_t size) {
  if (fitsIn(bytes.size(), offset, size)) return {};
  return fail(UR_RESULT_ERROR_INVALID_BINARY,
              "the {} is cut short or corrupt: it has {} bytes, and {} needs {} at offset {}", kind,
              bytes.size(), part, size, offset);
}

Status checkElf(std::string_view bytes, const char* kind) {
  UR_TRY(checkPart(bytes, kind, "its header", 0, sizeof(Elf32_Ehdr)));
  if (bytes[EI_CLASS] == ELFCLASS32 || bytes[EI_DATA] == ELFDATA2MSB) return {};
  UR_TRY(checkPart(bytes, kind, "its header", 0, sizeof(Elf64_Ehdr)));
  const auto file = read<Elf64_Ehdr>(bytes);
  UR_TRY(checkTable(bytes, kind, "its segment table", file.e_phoff, file.e_phnum, file.e_phentsize,
                    sizeof(Elf64_Phdr)));
  for (uint64_t i = 0; i < file.e_phnum; ++i) {
    const auto segment = read<Elf64_Phdr>(bytes, file.e_phoff + i * file.e_phentsize);
    if (segment.p_type == PT_LOAD && segment.p_filesz != 0)
      UR_TRY(checkPart(bytes, kind, "a segment", segment.p_offset, segment.p_filesz));
  }
  return checkSections(bytes, kind, file);
}

Status check(std::string_view bytes) {
  if (spirv::hasMagic(bytes)) return spirv::check(bytes);
  if (bytes.starts_with(ELFMAG)) return checkElf(bytes);
  return bytes.starts_with(ARMAG) ? checkArchive(bytes) : Status();
}

}  // namespace urchin::binary
