// The checks of program images, on the fuzzers' seeds. The images among those are what real tools
// wrote, except for PoCL's, which have its layout and no real code.
#include "core/program/binary.hpp"

#include <elf.h>
#include <gmock/gmock.h>

#include "base/os/files.hpp"
#include "core/spirv/module.hpp"
#include "cuda/jit_input.hpp"
#include "fuzz/parsers.hpp"
#include "opencl/pocl_binary.hpp"
#include "tools/trace/formats.hpp"

namespace urchin {
namespace {

using Check = Status (*)(std::string_view);

std::string seed(const std::string& name) { return *readFile(SEEDS "/" + name); }

Status checkCuda(std::string_view image) { return cu::formOf(image).takeStatus(); }

std::string verdict(Check check, std::string_view bytes) {
  const Status status = check(bytes);
  return status.ok() ? "accepted" : status.failure().message;
}

template <class T>
std::string changed(std::string bytes, size_t offset, T value) {
  return bytes.replace(offset, sizeof value, reinterpret_cast<const char*>(&value), sizeof value);
}

#define EXPECT_VERDICT(check, bytes, words) \
  EXPECT_THAT(verdict(check, bytes), testing::HasSubstr(words))

TEST(Seeds, EachParserHasSomeAndKeepsItsRulesOnThem) {
  for (const auto& [name, check] : invariants::parsers()) {
    const auto files = listFolder(format("{}/{}", SEEDS, name)).valueOr({});
    EXPECT_FALSE(files.empty()) << name;
    for (const std::string& file : files)
      EXPECT_NO_THROW(check(seed(format("{}/{}", name, file)))) << name << '/' << file;
  }
  EXPECT_EQ(listFolder(SEEDS).valueOr({}).size(), invariants::parsers().size());
}

TEST(TraceFeed, TimesOutOfRangeAreDamageOrAreCapped) {
  tools::TraceFeed feed;
  tools::TraceSummary summary;
  for (const tools::TraceEvent& event : feed.parse(seed("trace_feed/huge-times")))
    summary.add(event);
  EXPECT_EQ(feed.damagedLines(), 2u);
  EXPECT_THAT(summary.table(), testing::Not(testing::HasSubstr("-")));
}

TEST(Binaries, AWholeOneIsAcceptedAndEveryCutRefused) {
  const std::pair<const char*, Check> cases[] = {{"cuda_image/linked.cubin", checkCuda},
                                                 {"cuda_image/relocatable.cubin", checkCuda},
                                                 {"cuda_image/plain.fatbin", checkCuda},
                                                 {"cuda_image/compressed.fatbin", checkCuda},
                                                 {"native_binary/object", binary::check},
                                                 {"native_binary/executable", binary::check},
                                                 {"native_binary/archive", binary::check},
                                                 {"pocl_binary/version-9", cl::checkPoclBinary},
                                                 {"pocl_binary/version-11", cl::checkPoclBinary}};
  constexpr size_t kLongestMagic = 8;
  for (const auto& [name, check] : cases) {
    const std::string whole = seed(name);
    EXPECT_VERDICT(check, whole, "accepted") << name;
    EXPECT_VERDICT(check, whole + std::string(7, '\0'), "accepted") << name;
    for (size_t size = kLongestMagic + 1; size < whole.size(); ++size)
      ASSERT_FALSE(check(whole.substr(0, size)).ok()) << name << " cut to " << size;
  }
}

TEST(Binaries, ALengthInsideAnElfFileMustLeadToAPlaceInIt) {
  const std::string elf = seed("cuda_image/linked.cubin");
  const auto header = binary::read<Elf64_Ehdr>(elf);
  const size_t second = header.e_shoff + 2 * sizeof(Elf64_Shdr);
  const auto expect = [&](size_t offset, auto value, const char* words) {
    EXPECT_VERDICT(checkCuda, changed(elf, offset, value), words);
  };
  expect(second + offsetof(Elf64_Shdr, sh_size), UINT64_MAX, "a section needs");
  expect(second + offsetof(Elf64_Shdr, sh_offset), elf.size(), "a section needs");
  expect(second + offsetof(Elf64_Shdr, sh_name), UINT32_MAX, "the name of section 2");
  expect(offsetof(Elf64_Ehdr, e_shentsize), uint16_t{0}, "have 0 bytes, and need 64");
  expect(offsetof(Elf64_Ehdr, e_shstrndx), header.e_shnum, "its names are in section");
  expect(offsetof(Elf64_Ehdr, e_phoff), UINT64_MAX, "its segment table");
  expect(header.e_phoff + sizeof(Elf64_Phdr) + offsetof(Elf64_Phdr, p_filesz), elf.size(),
         "a segment needs");
  expect(EI_CLASS, uint8_t{ELFCLASS32}, "not 64-bit");

  const std::string extended = changed(elf, offsetof(Elf64_Ehdr, e_shnum), uint16_t{0});
  const size_t count = header.e_shoff + offsetof(Elf64_Shdr, sh_size);
  EXPECT_VERDICT(checkCuda, changed(extended, count, uint64_t{header.e_shnum}), "accepted");
  EXPECT_VERDICT(checkCuda, changed(extended, count, uint64_t{1} << 58), "its section table");
}

TEST(Binaries, ALengthInsideAFatbinMustLeadToAPlaceInIt) {
  const std::string fatbin = seed("cuda_image/plain.fatbin");
  constexpr size_t kEntry = 16;
  EXPECT_VERDICT(checkCuda, changed(fatbin, kEntry + 4, uint32_t{0}), "an entry's header has 0");
  EXPECT_VERDICT(checkCuda, changed(fatbin, kEntry + 8, UINT64_MAX), "an entry needs");
  EXPECT_VERDICT(checkCuda, changed(fatbin, kEntry + 16, UINT32_MAX), "its compressed code");
  EXPECT_VERDICT(
      checkCuda,
      changed(fatbin, fatbin.find(ELFMAG) + offsetof(Elf64_Ehdr, e_shoff), fatbin.size()),
      "the fatbin's cubin is cut short");
}

TEST(Binaries, ALengthInsideAPoclBinaryMustLeadToAPlaceInIt) {
  const std::string pocl = seed("pocl_binary/version-11");
  const auto expect = [&](size_t offset, const char* words) {
    EXPECT_VERDICT(cl::checkPoclBinary, changed(pocl, offset, UINT32_MAX), words);
  };
  expect(pocl.find("/program.bc") - 4, "a file's name");
  expect(pocl.find("code") - 4, "a file needs");
  expect(pocl.find("add") - 4, "a kernel's name");
  expect(pocl.find("add") - 16, "and its files 4294967295");
}

TEST(Binaries, SpirvWithABrokenOutlineIsRefused) {
  const std::string module = seed("spirv/callee.spv");
  EXPECT_VERDICT(spirv::check, module, "accepted");
  EXPECT_VERDICT(binary::check, module.substr(0, 20), "no OpMemoryModel");
  EXPECT_VERDICT(spirv::check, changed(module, 22, uint16_t{0}), "at word 5 has 0 words");
  EXPECT_VERDICT(spirv::check, changed(module, 12, uint32_t{1}), "its bound is 1");
  EXPECT_VERDICT(spirv::check, module + module.substr(module.size() - 4), "has no partner");
  // A library has no entry point to miss, only what it exports.
  EXPECT_VERDICT(spirv::check, module.substr(0, module.find("\x36\0\5\0", 0, 4)), "does not hold");
}

}  // namespace
}  // namespace urchin
