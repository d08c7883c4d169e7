// The section .tgtimg has the address and the size of each image. The image itself lies in a
// section that is named after its target, or with --offload-new-driver among other constants.
#include "tools/doctor/images/device_images.hpp"

#include <algorithm>

#include "base/os/elf_file.hpp"
#include "base/os/library.hpp"

namespace urchin::tools::doctor {
namespace {

constexpr std::string_view kImageSection = "__CLANG_OFFLOAD_BUNDLE__sycl-";
constexpr std::string_view kSpirvMagic = "\x03\x02\x23\x07", kFatbinMagic = "\x50\xed\x55\xba",
                           kZstdMagic = "\x28\xb5\x2f\xfd";

using ElfSection = ElfFile::Section;

struct TableEntry {
  uint64_t address;
  uint64_t size;
};

/// The sections whose bytes are loaded from the file, each cut to what the file holds of it.
std::vector<ElfSection> loadedSections(const ElfFile& file) {
  std::vector<ElfSection> sections = file.sections();
  for (ElfSection& section : sections)
    section.sh_size = file.sizeWithin(section.sh_offset, section.sh_size);
  std::erase_if(sections, [](const ElfSection& section) {
    return section.sh_size == 0 || !(section.sh_flags & SHF_ALLOC) || section.sh_type == SHT_NOBITS;
  });
  return sections;
}

/// Reads the table of images. In a library the dynamic linker fills in the addresses, so they are
/// taken from the relocations.
std::vector<TableEntry> readTable(const ElfFile& file, const std::vector<ElfSection>& sections) {
  const auto table = std::ranges::find(sections, ".tgtimg", &ElfSection::name);
  if (table == sections.end()) return {};
  auto entries = file.arrayAt<TableEntry>(table->sh_offset, table->sh_size / sizeof(TableEntry));
  const auto dynamic = std::ranges::find(sections, ".rela.dyn", &ElfSection::name);
  if (dynamic == sections.end()) return entries;
  using Relocation = ElfW(Rela);
  for (const Relocation& relocation :
       file.arrayAt<Relocation>(dynamic->sh_offset, dynamic->sh_size / sizeof(Relocation))) {
    const uint64_t index = (relocation.r_offset - table->sh_addr) / sizeof(TableEntry);
    if (index < entries.size()) entries[index].address = relocation.r_addend;
  }
  return entries;
}

std::string targetOf(const std::string& sectionName, std::string_view magic) {
  if (sectionName.starts_with(kImageSection)) return sectionName.substr(kImageSection.size());
  if (magic == kSpirvMagic) return UR_DEVICE_BINARY_TARGET_SPIRV64;
  return magic == kFatbinMagic ? UR_DEVICE_BINARY_TARGET_NVPTX64 : "";
}

/// `bytes` start with the compressed image, and may go on beyond it.
Result<std::string> decompress(const std::string& bytes, uint64_t size) {
  constexpr uint64_t kLargest = uint64_t{1} << 30;
  auto zstd = Library::open("libzstd.so.1");
  if (!zstd.ok()) {
    return fail(UR_RESULT_ERROR_UNSUPPORTED_FEATURE, "they are compressed, and {}",
                zstd.takeStatus().failure().message);
  }
  const auto measure =
      (*zstd).symbol<size_t (*)(const void*, size_t)>("ZSTD_findFrameCompressedSize");
  const auto expand =
      (*zstd).symbol<size_t (*)(void*, size_t, const void*, size_t)>("ZSTD_decompress");
  // libzstd reports an error as a size near SIZE_MAX.
  const size_t used = measure && expand ? measure(bytes.data(), bytes.size()) : SIZE_MAX;
  std::string image(std::min(size, kLargest), '\0');
  if (used > bytes.size() || expand(image.data(), image.size(), bytes.data(), used) != size)
    return fail(UR_RESULT_ERROR_INVALID_BINARY, "libzstd.so.1 cannot decompress them");
  return image;
}

}  // namespace

std::vector<DeviceImage> listDeviceImages(const std::string& path) {
  const ElfFile file(path);
  const std::vector<ElfSection> sections = loadedSections(file);
  std::vector<DeviceImage> images;
  for (const TableEntry& entry : readTable(file, sections)) {
    const auto holder = std::ranges::find_if(sections, [&](const ElfSection& section) {
      return entry.address - section.sh_addr < section.sh_size;
    });
    if (holder == sections.end() || entry.size == 0) continue;
    const uint64_t offset = holder->sh_offset + (entry.address - holder->sh_addr);
    images.push_back({targetOf(holder->name, file.bytesAt(offset, 4)), offset, entry.size});
  }
  return images;
}

Result<std::string> readDeviceImage(const std::string& path, const DeviceImage& image) {
  const ElfFile file(path);
  if (file.bytesAt(image.offset, kZstdMagic.size()) != kZstdMagic)
    return file.bytesAt(image.offset, image.size);
  // Compression can add a little to an image that it cannot shrink.
  constexpr uint64_t kGrowth = 128;
  return decompress(file.bytesAt(image.offset, image.size + image.size / kGrowth + kGrowth),
                    image.size);
}

}  // namespace urchin::tools::doctor
