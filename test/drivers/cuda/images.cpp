#include "images.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "../ptx/ptx.hpp"

namespace stand_in {
namespace {

struct FatbinHeader {
  uint32_t magic;
  uint16_t version;
  uint16_t headerSize;
  uint64_t size;
};

struct FatbinEntry {
  static constexpr uint16_t ptx = 1, cubin = 2;
  static constexpr uint64_t lz4 = 0x2000, zstd = 0x8000;

  uint16_t kind;
  uint16_t version;
  uint32_t headerSize;
  uint64_t payloadSize;
  uint32_t compressedSize;
  uint32_t optionsOffset;
  uint16_t minor;
  uint16_t major;
  int32_t architecture;
  uint64_t name;
  uint64_t flags;
  uint64_t unused;
  uint64_t expandedSize;
};

/// Marks the linker's output. Real cubins have small ABI versions.
constexpr unsigned char ownAbiVersion = 0xee;

#define REQUIRE_WELL_FORMED(condition, what) \
  REFUSE_UNLESS(condition, INVALID_IMAGE, Nobody, "the image is malformed: %s", what)

template <class T>
T load(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

std::string expandLz4(std::string_view block, size_t expandedSize) {
  std::string out;
  auto take = [&](size_t count) {
    REQUIRE_WELL_FORMED(count <= block.size(), "compressed data ends early");
    std::string_view taken = block.substr(0, count);
    block.remove_prefix(count);
    return taken;
  };
  auto byte = [&] { return size_t{static_cast<unsigned char>(take(1)[0])}; };
  auto length = [&](size_t total) {
    for (size_t more = total == 15 ? 255 : 0; more == 255; total += more) more = byte();
    return total;
  };
  while (!block.empty()) {
    size_t token = byte();
    out += take(length(token >> 4));
    if (block.empty()) break;
    size_t distance = byte();
    distance |= byte() << 8;
    size_t count = length(token & 15) + 4;
    REQUIRE_WELL_FORMED(distance && distance <= out.size() && out.size() + count <= expandedSize,
                        "compressed data is corrupt");
    while (count--) out += out[out.size() - distance];
  }
  return out;
}

/// 87 for PTX 8.7. Releases 12.6 and later lag by one, as 12.6 brought no new version.
int newestPtx() {
  int major = the<Settings>().version / 1000, minor = the<Settings>().version % 1000 / 10;
  return (major - 4) * 10 + minor - (major == 12 && minor > 5);
}

void requireKnownVersion(int version) {
  REFUSE_UNLESS(version <= newestPtx(), UNSUPPORTED_PTX_VERSION, Nobody,
                "PTX %d.%d is newer than the driver's %d.%d", version / 10, version % 10,
                newestPtx() / 10, newestPtx() % 10);
}

void requireTarget(int target) {
  REFUSE_UNLESS(target <= the<Settings>().capability, NO_BINARY_FOR_GPU, Nobody,
                "code for sm_%d cannot run on sm_%d", target, the<Settings>().capability);
}

Sources fromText(const char* source) {
  REQUIRE_WELL_FORMED(std::strstr(source, ".version"), "it is not PTX, a fatbin or a cubin");
  ptx::Header header = ptx::check(source);
  requireKnownVersion(header.version);
  requireTarget(header.target);
  return {{source}, header.target};
}

Sources fromFatbin(const char* image) {
  auto header = load<FatbinHeader>(image);
  int capability = the<Settings>().capability;
  FatbinEntry best{};
  std::string_view payload;
  bool hasCubin = false;
  for (std::string_view rest(image + header.headerSize, header.size); !rest.empty();) {
    REQUIRE_WELL_FORMED(rest.size() >= sizeof(FatbinEntry), "an entry is cut short");
    auto entry = load<FatbinEntry>(rest.data());
    REQUIRE_WELL_FORMED(entry.headerSize >= sizeof entry && entry.headerSize <= rest.size() &&
                            entry.payloadSize <= rest.size() - entry.headerSize,
                        "an entry overruns the fatbin");
    bool runs = entry.architecture <= capability;
    hasCubin |= runs && entry.kind == entry.cubin && entry.architecture / 10 == capability / 10;
    if (runs && entry.kind == entry.ptx && entry.architecture > best.architecture) {
      best = entry;
      payload = rest.substr(entry.headerSize, entry.payloadSize);
    }
    rest.remove_prefix(entry.headerSize + entry.payloadSize);
  }
  REFUSE_UNLESS(best.kind, NO_BINARY_FOR_GPU, Nobody, "the fatbin has no PTX for sm_%d%s",
                capability, hasCubin ? ", and the stand-in cannot interpret its cubin" : "");
  // Hardware would run the cubin and never look at the PTX.
  if (!hasCubin) requireKnownVersion(best.major * 10 + best.minor);
  REFUSE_UNLESS(!(best.flags & best.zstd), INVALID_IMAGE, Nobody,
                "the stand-in cannot expand zstd; use fatbinary's --compress-mode=speed");
  std::string source = best.flags & best.lz4
                           ? expandLz4(payload.substr(0, best.compressedSize), best.expandedSize)
                           : std::string(payload);
  source.resize(std::strlen(source.c_str()));
  return {{std::move(source)}, best.architecture};
}

Sources fromElf(const char* image) {
  REFUSE_UNLESS(load<unsigned char>(image + EI_ABIVERSION) == ownAbiVersion, NO_BINARY_FOR_GPU,
                Nobody, "the stand-in cannot interpret a cubin; give it PTX");
  auto header = load<Elf64_Ehdr>(image);
  auto section = load<Elf64_Shdr>(image + header.e_shoff + sizeof(Elf64_Shdr));
  Sources sources{.target = static_cast<int>(header.e_flags), .registers = section.sh_info};
  requireTarget(sources.target);
  for (size_t done = 0; done < section.sh_size; done += sources.texts.back().size() + 1)
    sources.texts.emplace_back(image + section.sh_offset + done);
  return sources;
}

}  // namespace

ImageKind kindOf(const void* image) {
  // Unlike memcmp, this stops at the end of a short text.
  auto startsWith = [&](const char* magic) {
    return std::strncmp(static_cast<const char*>(image), magic, 4) == 0;
  };
  if (startsWith(ELFMAG)) return ImageKind::Elf;
  return startsWith("\x50\xed\x55\xba") ? ImageKind::Fatbin : ImageKind::Ptx;
}

size_t declaredSize(const void* image) {
  if (kindOf(image) == ImageKind::Fatbin) {
    auto header = load<FatbinHeader>(image);
    return header.headerSize + header.size;
  }
  auto header = load<Elf64_Ehdr>(image);
  return header.e_shoff + size_t{header.e_shnum} * header.e_shentsize;
}

Sources sourcesOf(const void* image) {
  const auto* bytes = static_cast<const char*>(image);
  switch (kindOf(image)) {
    case ImageKind::Fatbin: return fromFatbin(bytes);
    case ImageKind::Elf: return fromElf(bytes);
    default: return fromText(bytes);
  }
}

std::vector<char> linkedImage(const Sources& sources) {
  std::vector<char> image(sizeof(Elf64_Ehdr));
  for (const std::string& source : sources.texts)
    image.insert(image.end(), source.c_str(), source.c_str() + source.size() + 1);
  const Elf64_Shdr sections[] = {{},
                                 {.sh_type = SHT_PROGBITS,
                                  .sh_offset = sizeof(Elf64_Ehdr),
                                  .sh_size = image.size() - sizeof(Elf64_Ehdr),
                                  .sh_info = sources.registers,
                                  .sh_addralign = 1}};
  const Elf64_Ehdr header{.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB,
                                      EV_CURRENT, ELFOSABI_NONE, ownAbiVersion},
                          .e_type = ET_EXEC,
                          .e_machine = EM_CUDA,
                          .e_version = EV_CURRENT,
                          .e_shoff = roundUp(image.size(), 8),
                          .e_flags = static_cast<Elf64_Word>(sources.target),
                          .e_ehsize = sizeof(Elf64_Ehdr),
                          .e_shentsize = sizeof(Elf64_Shdr),
                          .e_shnum = 2};
  image.resize(header.e_shoff + sizeof sections);
  std::memcpy(image.data(), &header, sizeof header);
  std::memcpy(&image[header.e_shoff], sections, sizeof sections);
  return image;
}

}  // namespace stand_in
