#include "tools/programs/link_needs.hpp"

#include "base/os/elf_file.hpp"

namespace urchin::tools {

LinkNeeds::LinkNeeds(const std::string& path) {
  const ElfFile file(path);
  std::vector<ElfFile::Segment> segments;
  // The offset of the dynamic segment. If a corrupt file has several, the last one counts.
  uint64_t dynamic = 0;
  for (const ElfFile::Segment& segment : file.segments()) {
    if (segment.p_type == PT_LOAD) segments.push_back(segment);
    if (segment.p_type == PT_INTERP) interpreter = file.textAt(segment.p_offset);
    if (segment.p_type == PT_DYNAMIC) dynamic = segment.p_offset;
  }
  std::vector<ElfW(Dyn)> entries;
  for (uint64_t at = dynamic; dynamic != 0; at += sizeof(ElfW(Dyn))) {
    if (entries.emplace_back(file.at<ElfW(Dyn)>(at)).d_tag == DT_NULL) break;
  }
  uint64_t strings = 0;
  for (const auto& entry : entries) {
    for (const auto& segment : segments) {
      const uint64_t within = entry.d_un.d_ptr - segment.p_vaddr;
      if (entry.d_tag == DT_STRTAB && within < segment.p_filesz)
        strings = segment.p_offset + within;
    }
  }
  bool hasRunPath = false;
  for (const auto& entry : entries) {
    if (entry.d_tag == DT_NEEDED) libraries.push_back(file.textAt(strings + entry.d_un.d_val));
    if (entry.d_tag == DT_RPATH) rpath = file.textAt(strings + entry.d_un.d_val);
    hasRunPath |= entry.d_tag == DT_RUNPATH;
  }
  if (hasRunPath) rpath.clear();
}

}  // namespace urchin::tools
